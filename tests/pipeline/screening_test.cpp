// A search that runs a Python program on many inputs with one start of the interpreter.
#include <fmt/core.h>

#include "judge/explain/search.hpp"
#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

using explain::TaskFacts, explain::TaskRunner, explain::Oracle, explain::Search;

class Screening : public PipelineTest {
protected:
    using Outputs = std::vector<std::optional<std::string>>;

    TaskRunner new_runner() {
        return {{.borrow = [this] { return std::shared_ptr<Pipeline>{&pipeline(), [](Pipeline*) {}}; },
                 .wanted = [] { return false; }},
                task,
                TaskRunner::Clock::wall};
    }

    Outputs outputs_of(const Source& source, const std::vector<std::string>& inputs) {
        TaskRunner runner = new_runner();
        return runner.outputs_in_one_start(runner.compile(source).executable.value(), inputs);
    }

    // For a problem that asks for its input, a number up to 20.
    Search search_for(const std::string& source, const std::string& solution = "print(input())") {
        task.definition.solver = program(Files{{"main.py", solution}});
        const TaskFacts facts{.grammar = problems::Grammar::parse("INT(1, 20) NEWLINE")};
        TaskRunner runner = new_runner();
        Oracle oracle{runner, facts};
        return search_public_inputs(oracle, runner.compile(Source{"python3", source}).executable.value(), {},
                                    {60s, 60s});
    }

    const std::string is_batched = "b'gavel_batch' in open('/proc/self/cmdline', 'rb').read()";
};

TEST_F(Screening, EachInputFindsTheProgramAsIfNewlyStarted) {
    const std::vector<std::string> sources{
        "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(input() * math.runs)",
        "import os\nos.write(1, open(0, 'rb').read())",
        "import sys\nif __name__ == '__main__':\n  sys.stdout.write(sys.stdin.read())\n  exit()\nprint(0)",
        "import threading\nthreading.Thread(target=lambda: print(input())).start()",
        "import atexit\natexit.register(print, input())"};
    for (const std::string& source : sources) {
        EXPECT_EQ(outputs_of({"python3", source}, {"1\n", "箱\n", "\n"}), (Outputs{"1\n", "箱\n", "\n"})) << source;
    }
    EXPECT_EQ(outputs_of({"pypy3", sources.front()}, {"1\n", "2\n"}), (Outputs{"1\n", "2\n"}));
}

TEST_F(Screening, ABatchOutlastsACrashAndEndsAtAnEndlessLoop) {
    const Source source{"python3", "n = int(input())\nwhile n < 0: pass\nprint(6 // n)"};
    EXPECT_EQ(outputs_of(source, {"2", "0", "3", "-1", "1"}), (Outputs{"3\n", std::nullopt, "2\n"}));
}

TEST_F(Screening, FindsTheOneInputThatFails) {
    const Search search = search_for("n = int(input())\nprint(0 if n == 20 else n)");
    EXPECT_EQ(read_file(search.failure.value().test.input), "20\n");
}

TEST_F(Screening, InputsThatPassInABatchGetNoRunOfTheirOwn) {
    const Search search = search_for(fmt::format("print(input() + ' ' if {} else 0)", is_batched));
    EXPECT_TRUE(search.passed_generated);
    EXPECT_FALSE(search.failure);
}

TEST_F(Screening, WhatFailsOnlyInABatchIsNotShown) {
    const std::string wrong_in_a_batch = fmt::format("print(0 if {} else input())", is_batched);
    EXPECT_FALSE(search_for(wrong_in_a_batch).failure);
    EXPECT_FALSE(search_for("print(input())", wrong_in_a_batch).failure);
}

}  // namespace gavel::pipeline
