#include "judge/pipeline/workbench.hpp"
#include "support/text.hpp"
#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

using Compiling = PipelineTest;

TEST_F(Compiling, TakesTheNewestStandardThatCompiles) {
    const std::map<std::string, std::string> sources{
        {"cpp20", "consteval int f() { return 0; } int main() { return f(); }"},
        {"cpp17", "int concept; int main() {}"},
        {"cpp14", "void f() throw(int) {} int main() {}"},
        {"cpp11", "extern \"C\" int puts(const char*); static_assert(__cplusplus == 201103, \"\"); int main() {}"},
        {"cpp98", "#include <string>\nusing namespace std; int hash[9]; int main() { return hash[0]; }"}};
    for (const auto& [standard, source] : sources) {
        const RunResult result = run({"cpp", source});
        EXPECT_EQ(result.verdict, Verdict::accepted) << result.compile_log.english();
        EXPECT_EQ(result.language, standard);
        EXPECT_THAT(result.compile_log.english(), Not(HasSubstr("error")));
    }
}

TEST_F(Compiling, NamedStandardNeverFallsBack) {
    const RunResult result = run({"cpp20", "int concept; int main() {}"});
    EXPECT_EQ(result.verdict, Verdict::compile_error);
    EXPECT_EQ(result.language, "cpp20");
}

TEST_F(Compiling, ErrorsAreThoseOfTheNewestStandard) {
    const RunResult result =
        run({"cpp", "#if __cplusplus > 201703\n#error new\n#else\n#error old\n#endif\nint x = y;"});
    EXPECT_EQ(result.verdict, Verdict::compile_error);
    EXPECT_THAT(result.compile_log.english(), testing::StartsWith("main.cpp:2:2: error: #error new"));
    EXPECT_THAT(result.compile_log.english(), HasSubstr("main.cpp:6:9: error"));
    EXPECT_THAT(result.compile_log.english(), Not(HasSubstr("old")));
}

TEST_F(Compiling, SourcesAreBytes) {
    const std::string gbk = "\xd5\xa8\xb5\xaf";
    EXPECT_EQ(
        run({"cpp", "\xEF\xBB\xBF#include <cstdio>\r\n// " + gbk + "\r\nint main() { puts(\"" + gbk + "\"); }\r\n"})
            .output,
        gbk + "\n");
    const RunResult stray = run({"cpp", "int main(){ " + gbk + " }\n"});
    EXPECT_EQ(stray.verdict, Verdict::compile_error);
    EXPECT_THAT(stray.compile_log.english(), HasSubstr("main.cpp:1:"));
}

TEST_F(Compiling, LongLogIsCutWithAMark) {
    std::string body;
    for (int i = 0; i < 6; ++i) {
        body += "std::cout << S();\n";
    }
    const RunResult result = run({"cpp20", "#include <iostream>\nstruct S {};\nint main() {\n" + body + "}"});
    EXPECT_EQ(result.verdict, Verdict::compile_error);
    EXPECT_THAT(result.compile_log.english(), HasSubstr("main.cpp:4:11: error"));
    EXPECT_THAT(result.compile_log.english(), testing::EndsWith("was cut.]\n"));
    EXPECT_LT(result.compile_log.english().size(), kib(33).bytes);
}

TEST_F(Compiling, LimitIsNamedAndNotTriedAgain) {
    // Each of these would compile as C++17.
    const auto in_cpp20 = [](const std::string& bomb) {
        return Source{"cpp", "#if __cplusplus > 201703\n" + bomb + "\n#endif\nint main() {}"};
    };
    const std::string spin =
        "constexpr long f() { long s = 0; for (int i = 0; i < 200000; ++i)"
        " for (int j = 0; j < 200000; ++j) s ^= j; return s; } static_assert(f());";
    environment.compile_time = 500ms;
    EXPECT_THAT(run(in_cpp20(spin)).compile_log.english(), HasSubstr("reached its time limit of 0.5 s"));

    restart();
    environment.compile_time = 15s;
    environment.compile_memory = mib(96);
    EXPECT_THAT(run(in_cpp20("#include \"/dev/zero\"")).compile_log.english(),
                HasSubstr("reached its memory limit of 96 MB"));
    EXPECT_THAT(run(in_cpp20("template <int N> struct A : A<N + 1> {}; A<0> a;")).compile_log.english(),
                HasSubstr("depth exceeds maximum"));
}

TEST_F(Compiling, HappensOnceUntilTheToolchainChanges) {
    use_empty_cache();
    const auto toolchain = file("version 1");
    environment.languages.push_back({.id = "stamp",
                                     .extensions = {".stamp"},
                                     .installed = true,
                                     .toolchain = {toolchain},
                                     .compile = {"sh", "-c", "date +%s%N > {product}"},
                                     .run = {"cat", "{directory}/{product}"}});
    const std::string first = run({"stamp", "a"}).output;
    restart();
    EXPECT_EQ(run({"stamp", "a"}).output, first);
    EXPECT_NE(run({"stamp", "b"}).output, first);
    write_file(toolchain, "version 2.0");
    EXPECT_NE(run({"stamp", "a"}).output, first);
}

TEST_F(Compiling, ProfileChangesTheFlags) {
    const Sources sources{"cpp", {{"main.cpp", "#ifndef __SANITIZE_ADDRESS__\n#error\n#endif\nint main() {}"}}};
    Compiler& compiler = pipeline().workbench().compiler();
    EXPECT_EQ(compiler.compile(sources, {.profile = "sanitize"}).verdict, Verdict::accepted);
    EXPECT_EQ(compiler.compile(sources).verdict, Verdict::compile_error);
}

TEST_F(Compiling, ProgramsMayHaveManyFiles) {
    add_test("", "42");
    const auto solution =
        program(Files{{"a.cc", "#include <cstdio>\n#include <lib/f.h>\nint main() { printf(\"%d\", f()); }"},
                      {"lib/f.h", "int f();"},
                      {"lib/f.cpp", "int f() { int concept = 42; return concept; }"},
                      {"README", "not a source"}});
    const Result result = pipeline().judge(task, solution);
    EXPECT_EQ(result.verdict, Verdict::accepted) << result.compile_log.english();
    EXPECT_EQ(result.language, "cpp17");
    EXPECT_THROW(std::ignore = pipeline().judge(task, program(Files{{"../a.cpp", ""}})), std::invalid_argument);
}

TEST_F(Compiling, MissingLanguageIsAJudgeError) {
    add_test("", "");
    environment.languages.front().installed = false;
    EXPECT_THAT(judge(adder()).error.english(), HasSubstr("apt install g++"));
    EXPECT_EQ(judge({"cobol", ""}).verdict, Verdict::judge_error);
}

}  // namespace gavel::pipeline
