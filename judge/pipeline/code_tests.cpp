#include "judge/pipeline/code_tests.hpp"

#include "config/built_in.hpp"
#include "judge/pipeline/command.hpp"
#include "problems/code_tests.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

using problems::CodeTests;

std::string code_test_file(const std::string& name) {
    const auto found = config::built_in_files().find("programs/code_tests/" + name);
    if (found == config::built_in_files().end()) {
        throw BrokenProblem{say("Tests that are pieces of code work only in Python, C, C++ and Java.")};
    }
    return std::string{found->second};
}

// Java starts the class that has the main file's name, so that name is always the same.
Sources with_code_test(Sources sources, const config::Language& language, CodeTests place, const std::string& code) {
    const std::string frame =
        code_test_file(language.icpc_code + (place == CodeTests::in_one_class ? "_members.txt" : ".txt"));
    const auto submission = sources.files.extract(compiled_files(sources, language).at(0));
    sources.entry_point = "main" + language.extensions.front();
    sources.files[sources.entry_point] =
        expand({frame}, {{"submission", {std::string{without_byte_order_mark(submission.mapped())}}}, {"test", {code}}})
            .front();
    if (place == CodeTests::echoing_input) {
        sources.entry_point = "echo_input.py";
        sources.files[sources.entry_point] = code_test_file(sources.entry_point);
    }
    return sources;
}

}  // namespace

Build compile_for_code_tests(Workbench& bench, const Task& task, Sources sources, const config::Language& language) {
    const bool has_sample = !task.tests.empty() && task.tests.front().info.sample;
    const std::string code =
        has_sample ? problems::read_code_test(read_file(bench.data(task.tests.front().input).path)).code : "";
    Build build = bench.compiler().compile(with_code_test(sources, language, task.definition.code_tests, code));
    if (build.executable) {
        build.executable->awaiting_test = std::make_shared<const Sources>(std::move(sources));
    }
    return build;
}

CodeTestBuild::CodeTestBuild(Workbench& bench, const problems::Definition& definition, const Executable& program,
                             const std::filesystem::path& test)
    : folder{bench.cache().workspace()}, input{folder.path() / "input"} {
    const problems::CodeTest parts = problems::read_code_test(read_file(test));
    write_file(input, parts.input);
    share_with_sandbox(input);
    build = bench.compiler().compile(
        with_code_test(*program.awaiting_test, program.language(), definition.code_tests, parts.code));
    if (build.executable) {
        build.executable->wiring = program.wiring;
    }
}

}  // namespace gavel::pipeline
