#include "tests/bundled/package.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/files.hpp"
#include "tests/support/paths.hpp"

namespace gavel::tests {

std::filesystem::path Package::folder() const {
    return source_directory() / "problems/bundled" / id;
}

Outcome Package::run(std::string_view command, std::string_view input) const {
    const TemporaryDirectory scratch;
    write_file(scratch.path() / "in", input);
    const std::string line = fmt::format("cd '{}' && exec '{}'/{}_{} <in >out 2>errors", scratch.path().string(),
                                         (build_directory() / "tests/bundled").string(), id, command);
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(scratch.path() / "out"),
            read_file(scratch.path() / "errors")};
}

std::string Package::output_of(std::string_view command, std::string_view input) const {
    const Outcome outcome = run(command, input);
    EXPECT_EQ(outcome.status, 0) << command << ": " << outcome.errors;
    return outcome.output;
}

std::string Package::generate(std::uint64_t seed, std::string_view mode) const {
    return output_of(fmt::format("generator {} {}", seed, mode));
}

std::vector<int> Package::answers(std::string_view input) const {
    std::vector<int> result;
    for (const std::string& line : split(output_of("reference", input), "\n")) {
        result.push_back(std::stoi(line));
    }
    return result;
}

testing::AssertionResult Package::accepts(std::string_view input) const {
    const Outcome outcome = run("validator", input);
    return testing::AssertionResult{outcome.status == input_valid} << outcome.errors;
}

std::vector<std::string> split(std::string_view text, std::string_view terminator) {
    std::vector<std::string> pieces;
    for (auto end = text.find(terminator); end != std::string_view::npos; end = text.find(terminator)) {
        pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(end + terminator.size());
    }
    EXPECT_EQ(text, "") << "the last piece is not terminated";
    return pieces;
}

INSTANTIATE_TEST_SUITE_P(Bundled, EachPackage, testing::Values("nightmare", "pushbox"),
                         [](const auto& test) { return test.param; });

}  // namespace gavel::tests
