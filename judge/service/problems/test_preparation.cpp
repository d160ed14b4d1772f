#include "judge/service/problems/test_preparation.hpp"

#include "judge/service/explain/grammars.hpp"
#include "judge/service/problems/call_tests.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/test_trials.hpp"
#include "support/command_hint.hpp"
#include "support/text.hpp"
#include "support/tidy_text.hpp"

namespace gavel::service {
namespace {

namespace fs = std::filesystem;

void check_test_file(const App& app, const fs::path& file, std::string_view label) {
    if (fs::file_size(file) > app.settings.limits.test.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "{0} is larger than the limit of {1} MB.", label,
                             app.settings.limits.test.in_mib())};
    }
    if (is_utf16(file)) {
        throw bad_input("{0} is saved as UTF-16. Save it as UTF-8 and try again.", label);
    }
}

fs::path tidy_copy(const fs::path& file, fs::path copy) {
    write_chunks(copy, [&](const ChunkSink& sink) { tidy_text(file, sink); });
    return copy;
}

// Empty for a file that is longer than `most`.
std::optional<std::string> short_text(const fs::path& file, ByteSize most) {
    if (fs::file_size(file) > most.bytes) {
        return std::nullopt;
    }
    std::string text;
    tidy_text(file, [&](std::string_view chunk) { text += chunk; });
    return text;
}

bool differ_only_in_numbers(const fs::path& a, const fs::path& b) {
    const auto without_numbers = [](const fs::path& file) {
        auto text = short_text(file, mib(16));
        if (text) {
            std::erase_if(*text, [](char c) { return (c >= '0' && c <= '9') || c == '.' || c == '-'; });
        }
        return text;
    };
    const auto words = without_numbers(a);
    return words && words == without_numbers(b);
}

Message contradiction(const fs::path& given, const fs::path& solved, const Message& first_difference) {
    constexpr ByteSize longest_quoted{300};
    const auto typed = short_text(given, longest_quoted), printed = short_text(solved, longest_quoted);
    return typed && printed
               ? say("Its answer is:\n{0}But the solution prints:\n{1}", valid_utf8(*typed), valid_utf8(*printed))
               : say("Its answer is not the solution's: {0}", first_difference);
}

}  // namespace

PreparedTest prepare_test(App& app, const Task& task, const problems::TestInfo& info, const NewTest& test,
                          const fs::path& stem) {
    const auto named = [&](const char* extension) { return fs::path{stem}.replace_extension(extension); };
    check_test_file(app, test.input, test.label);
    if (test.answer) {
        check_test_file(app, *test.answer, test.answer->filename().string());
    }

    const auto slot = app.slots.borrow();
    PreparedTest prepared{.input = test.input, .answer = test.answer};
    if (task.definition.calls) {
        prepared.input = write_for_driver(task, test.input, test.label, named(".calls"));
    }
    if (slot->validate(task, info, prepared.input)) {
        prepared.input = tidy_copy(test.input, named(".in"));
        prepared.cleaned = true;
        if (const auto complaint = slot->validate(task, info, prepared.input)) {
            if (test.may_be_dropped) {
                return {.dropped = true};
            }
            if (!test.may_wait || !are_rules_confirmed(task.definition)) {
                throw bad_input("{0} is not a valid input: {1}", test.label, *complaint);
            }
            prepared = {.input = test.input, .answer = test.answer, .broken_rule = complaint};
        }
    }
    const auto doubted = [&](const Message& reason, const Refused& refusal) {
        if (!test.may_wait) {
            throw Refused{refusal.refusal};
        }
        prepared.doubt = reason;
        return prepared;
    };

    if (!can_make_answers(task)) {
        return test.answer ? prepared
                           : doubted(say("It has no answer yet. A solution will write one."),
                                     bad_input("This problem has no reference solver, so {0} needs an answer{1}.",
                                               test.label, command_hint("--answer")));
    }

    const fs::path solved = named(".ans");
    pipeline::Pipeline::Complaint failure;
    write_chunks(solved, [&](const ChunkSink& sink) { failure = slot->solve(task, prepared.input, sink); });
    if (failure) {
        return doubted(say("The solution cannot answer it: {0}", *failure),
                       bad_input("The reference solver failed on {0}: {1}", test.label, *failure));
    }
    const auto difference = [&](const fs::path& given) {
        return slot->check(task, info, prepared.input, solved, given);
    };
    if (test.answer && difference(*test.answer)) {
        const fs::path tidied = tidy_copy(*test.answer, named(".given"));
        if (const auto complaint = difference(tidied)) {
            return doubted(
                contradiction(tidied, solved, *complaint),
                bad_input("The answer given for {0} disagrees with the reference solver: {1}", test.label, *complaint));
        }
        prepared.answer = tidied;
    }
    // A lenient comparison passes a solution with mistakes of case or spacing, so a given answer stands. But a checker
    // expects the solution's form of it, and the solution's numbers are the more exact.
    if (!prepared.answer || task.definition.checker || task.definition.calls ||
        differ_only_in_numbers(*prepared.answer, solved)) {
        prepared.answer = solved;
    }
    return prepared;
}

void solve_input(App& app, const Problem& problem, const fs::path& input, const ChunkSink& answer) {
    const auto task = task_of(app, problem.id);
    if (!can_make_answers(*task)) {
        throw bad_input("The problem {0} has no reference solver.", problem.id);
    }
    const TemporaryDirectory folder;
    const auto prepared = prepare_test(app, *task, {}, {.label = "stdin", .input = input}, folder.path() / "test");
    read_chunks(prepared.answer.value(), answer);
}

}  // namespace gavel::service
