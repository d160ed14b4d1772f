#include "tests/pipeline/harness.hpp"

#include "tests/support/paths.hpp"

namespace gavel::pipeline {

Source cpp_main(const std::string& body, const std::string& globals) {
    return {"cpp",
            "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
            "#include <unistd.h>\n" +
                globals + "\nint main(int argc, char** argv) {\n" + body + "\n}\n"};
}

Source adder() {
    return cpp_main(R"(int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b);)");
}

PipelineTest::PipelineTest()
    : environment{.languages = config::load_languages(std::nullopt), .cache = tests::build_directory() / "test-cache"},
      fetch{[this](const Hash& hash, const ChunkSink& sink) {
          ++fetches;
          sink(blobs_.at(hash));
      }} {
    task.definition.time_limit = 5s;
}

Pipeline& PipelineTest::pipeline() {
    if (!pipeline_) {
        pipeline_ = std::make_unique<Pipeline>(environment, fetch);
    }
    return *pipeline_;
}

Hash PipelineTest::store(const std::string& bytes) {
    return blobs_.emplace(hash_of(bytes), bytes).first->first;
}

problems::Program PipelineTest::program(const Files& files) {
    problems::Program made{.name = files.begin()->first};
    for (const auto& [name, bytes] : files) {
        const Hash hash = store(bytes);
        made.files[name] = hash.hex;
        task.files[hash.hex] = hash;
    }
    return made;
}

void PipelineTest::add_test(const std::string& input, const std::string& answer, problems::TestInfo info) {
    info.name = std::to_string(task.tests.size() + 1);
    task.tests.push_back({std::move(info), store(input), store(answer)});
}

std::filesystem::path PipelineTest::file(const std::string& bytes) {
    auto path = scratch.path() / hash_of(bytes).hex;
    write_file(path, bytes);
    return path;
}

Result PipelineTest::judge(const Source& source, Coverage coverage) {
    return pipeline().judge(task, source, {.coverage = coverage});
}

RunResult PipelineTest::run(const Source& source, const std::string& input) {
    return pipeline().run(task, source, file(input));
}

std::string verdicts_of(const Result& result) {
    std::string codes;
    for (const TestResult& test : result.tests) {
        codes += (codes.empty() ? "" : " ") + std::string{code_of(test.verdict)};
    }
    return codes;
}

}  // namespace gavel::pipeline
