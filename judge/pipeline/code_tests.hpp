// Builds a submission together with one test that is a piece of code. Each test gets a program of its own, so none
// holds another test, hidden or not.
#pragma once

#include <filesystem>

#include "judge/pipeline/workbench.hpp"

namespace gavel::pipeline {

// With the first sample, so that the compiler's messages may be shown. The program serves only for a CodeTestBuild.
[[nodiscard]] Build compile_for_code_tests(Workbench& bench, const Task& task, Sources sources,
                                           const config::Language& language);

struct CodeTestBuild {
    CodeTestBuild(Workbench& bench, const problems::Definition& definition, const Executable& program,
                  const std::filesystem::path& test);

    TemporaryDirectory folder;
    std::filesystem::path input;  // The test without its code.
    Build build;                  // Its log may quote the test.
};

}  // namespace gavel::pipeline
