#include "judge/cli/arguments.hpp"

#include <unistd.h>

#include "judge/service/problems/catalogue.hpp"
#include "support/files.hpp"

namespace gavel::cli {
namespace {

void read_argument(const std::string& argument, ByteSize limit, const ChunkSink& sink) {
    const auto check = [&](std::uint64_t size) {
        if (size > limit.bytes) {
            throw bad_input(
                "{} is larger than the limit of {}.", argument == "-" ? "The input" : argument,
                limit < mib(1) ? fmt::format("{} KiB", limit.in_kib()) : fmt::format("{} MiB", limit.in_mib()));
        }
    };
    std::error_code no_size;  // A pipe has none.
    if (const auto size = std::filesystem::file_size(argument == "-" ? "/dev/stdin" : argument, no_size); !no_size) {
        check(size);
    }
    std::uint64_t so_far = 0;
    const ChunkSink bounded = [&](std::string_view chunk) {
        check(so_far += chunk.size());
        sink(chunk);
    };
    argument == "-" ? read_chunks(STDIN_FILENO, "standard input", bounded) : read_chunks(argument, bounded);
}

}  // namespace

service::TaughtClass class_argument(Invocation& call, std::string_view parameter) {
    return service::taught_class(call.app(), the_judge(), call.text(parameter));
}

service::EditableContest contest_argument(Invocation& call) {
    return service::editable_contest(call.app(), the_judge(), call.text("ID"));
}

std::optional<bool> either_flag(const Invocation& call, std::string_view yes, std::string_view no) {
    if (call.flag(yes) && call.flag(no)) {
        throw bad_input("Give {} or {}, not both.", yes, no);
    }
    return call.flag(yes) || call.flag(no) ? std::optional{call.flag(yes)} : std::nullopt;
}

bool wants_csv(const Invocation& call) {
    return either_flag(call, "--csv", "--json").value_or(false);
}

service::EditableProblem problem_argument(Invocation& call) {
    auto& app = call.app();
    try {
        return service::editable_problem(app, the_judge(), call.text("PROBLEM"));
    } catch (const Refused& error) {
        throw bad_input("{} 'gavel problem list' shows the ids.", error.refusal);
    }
}

std::filesystem::path file_argument(const std::string& argument, const std::filesystem::path& copy, ByteSize limit) {
    // Always a copy: the sandbox may be unable to open the original, which may also change while it is read.
    write_chunks(copy, [&](const ChunkSink& save) { read_argument(argument, limit, save); });
    return copy;
}

std::string file_bytes(const std::string& argument, ByteSize limit) {
    std::string bytes;
    read_argument(argument, limit, [&](std::string_view chunk) { bytes += chunk; });
    return bytes;
}

}  // namespace gavel::cli
