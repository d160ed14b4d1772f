// A real pipeline on the real sandbox, with a task whose data lives in memory.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>

#include "judge/pipeline/pipeline.hpp"

namespace gavel {

inline void PrintTo(Verdict verdict, std::ostream* out) {
    *out << code_of(verdict);
}

}  // namespace gavel

namespace gavel::pipeline {

using std::chrono_literals::operator""ms;
using std::chrono_literals::operator""s;
using testing::HasSubstr;
using testing::Not;
using Files = std::map<std::string, std::string>;

// A C++ program that calls the C library, which compiles in a fraction of the time that <iostream> takes.
Source cpp_main(const std::string& body, const std::string& globals = "");
// Prints the sum of two numbers.
Source adder();

class PipelineTest : public testing::Test {
protected:
    PipelineTest();

    // Made at first use, from `environment`.
    Pipeline& pipeline();
    // Builds the headers that sources have asked for.
    void restart() { pipeline_.reset(); }
    void use_empty_cache() { environment.cache = scratch.path() / "cache"; }

    Hash store(const std::string& bytes);
    problems::Program program(const Files& files);
    problems::Program program(const Source& source) { return program(Files{{"main.cpp", source.bytes}}); }
    void add_test(const std::string& input, const std::string& answer, problems::TestInfo info = {});
    std::filesystem::path file(const std::string& bytes);

    Result judge(const Source& source, Coverage coverage = Coverage::until_decided);
    // Under the task's limits.
    RunResult run(const Source& source, const std::string& input = "");

    TemporaryDirectory scratch;
    Environment environment;
    Task task;
    Fetch fetch;
    int fetches = 0;

private:
    std::map<Hash, std::string> blobs_;
    std::unique_ptr<Pipeline> pipeline_;
};

// The verdicts of the tests that ran, such as "AC WA".
std::string verdicts_of(const Result& result);

}  // namespace gavel::pipeline
