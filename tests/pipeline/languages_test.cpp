#include "tests/pipeline/harness.hpp"
#include "tests/support/paths.hpp"

namespace gavel::pipeline {

using Languages = PipelineTest;

TEST_F(Languages, ExtensionPicksOne) {
    const std::map<std::string, std::string> expected{{"a.cpp", "cpp"}, {"A.CPP", "cpp"},    {"a.C", "cpp"},
                                                      {"a.c", "c"},     {"a.py", "python3"}, {"A.java", "java"},
                                                      {"a.rs", "rust"}};
    for (const auto& [name, id] : expected) {
        EXPECT_EQ(config::language_of_file(environment.languages, name)->id, id);
    }
    EXPECT_EQ(config::language_of_file(environment.languages, "a.txt"), nullptr);
}

TEST_F(Languages, FileAddsAndReplaces) {
    const auto languages =
        config::load_languages(file("\xEF\xBB\xBF[[language]]\r\nid = 'java'\r\nlike = 'java'\r\n"
                                    "time_factor = 5\r\n[[language]]\r\nid = 'new'\r\nlike = 'c'\r\n"
                                    "toolchain = ['/nowhere']\r\n"));
    EXPECT_EQ(languages.size(), environment.languages.size() + 1);
    EXPECT_EQ(config::find_language(languages, "java")->time_factor, 5);
    EXPECT_FALSE(languages.back().installed);
}

TEST_F(Languages, AnInstalledOneGetsTheExtension) {
    const auto languages =
        config::load_languages(file("[[language]]\nid = 'rust'\nlike = 'rust'\ntoolchain = ['/nowhere']\n"
                                    "[[language]]\nid = 'own'\nlike = 'c'\nextensions = ['.rs']\n"));
    EXPECT_EQ(config::language_of_file(languages, "a.rs")->id, "own");
}

TEST_F(Languages, APrefixSuppliesTheToolchain) {
    using enum std::filesystem::perms;
    const auto compiler = scratch.path() / "prefix/bin/gcc";
    std::filesystem::create_directories(compiler.parent_path());
    write_file(compiler, "#!/bin/sh\nexec /usr/bin/gcc -DSTATUS=7 \"$@\"\n");
    for (const auto& path : {compiler, compiler.parent_path(), scratch.path() / "prefix"}) {
        std::filesystem::permissions(path, owner_all | others_read | others_exec);
    }
    environment.languages = config::load_languages(
        file("[[language]]\nid = 'c'\nlike = 'c'\nprefix = '" + (scratch.path() / "prefix").string() + "'"));
    EXPECT_EQ(run({"c", "int main() { return STATUS; }"}).exit_code, 7);
}

TEST_F(Languages, MistakeNamesItsLine) {
    const std::map<std::string, std::string> mistakes{
        {"id = 'x'\nlike = 'c'\nrum = []", "line 4: unknown key 'rum'"},
        {"id = 'x'\nlike = 'd'", "line 3: 'like'"},
        {"id = 'x'\nlike = 'c'\nrun = 'x'", "line 4: expected a list"},
        {"id = 'x'\nlike = 'c'\ntime_factor = 0", "line 4: expected a num"},
        {"id = 'x'\nlike = 'c'\ntries = ['cpp']", "line 1: 'cpp' is not"},
        {"like = 'c'", "line 1: this language lacks 'id'"},
        {"id = x", "line 2"}};
    for (const auto& [entry, message] : mistakes) {
        const auto path = file("[[language]]\n" + entry);
        EXPECT_THAT([&] { std::ignore = config::load_languages(path); },
                    testing::ThrowsMessage<std::runtime_error>(HasSubstr(message)));
    }
}

TEST_F(Languages, DoctorTriesEachOne) {
    config::Language broken = *config::find_language(environment.languages, "c");
    broken.id = "broken";
    broken.run = {"echo", "41"};
    environment.languages.push_back(broken);
    environment.languages.push_back({.id = "absent", .package = "absent-compiler"});
    std::map<std::string, std::string> details;
    for (const sandbox::Check& check : pipeline().diagnose()) {
        EXPECT_EQ(check.ok, check.name != "language broken") << check.name << ": " << check.detail;
        details[check.name] = check.detail;
    }
    for (const char* id : {"cpp98", "c", "python3", "pypy3", "java"}) {
        EXPECT_THAT(details[std::string{"language "} + id], HasSubstr("compiles and runs"));
    }
    EXPECT_THAT(details["language kotlin"], Not(HasSubstr("compiles and runs")));
    EXPECT_THAT(details["language broken"], HasSubstr("41"));
    EXPECT_THAT(details["language absent"], HasSubstr("apt install absent-compiler"));
}

TEST_F(Languages, DocumentedExampleWorks) {
    const std::string page = read_file(tests::source_directory() / "docs/languages.md");
    const std::size_t start = page.find("[[language]]\nid = \"delphi\"");
    environment.languages = config::load_languages(file(page.substr(start, page.find("```", start) - start)));
    const config::Language& pascal = environment.languages.back();
    if (!pascal.installed) {
        GTEST_SKIP() << "needs the package " << pascal.package;
    }
    const RunResult result = run({pascal.id, pascal.probe}, "1 2");
    EXPECT_EQ(result.output, "3\n") << result.compile_log.english();
    EXPECT_EQ(run({pascal.id, "begin x end."}).verdict, Verdict::compile_error);
}

TEST_F(Languages, CHasItsMathLibrary) {
    EXPECT_EQ(run({"c", "#include <math.h>\n#include <stdio.h>\nint main() { printf(\"%g\", cbrt(getchar())); }"}, "@")
                  .output,
              "4");
}

TEST_F(Languages, Python) {
    task.definition.memory_limit = mib(64);
    for (const char* id : {"python3", "pypy3"}) {
        SCOPED_TRACE(id);
        const RunResult syntax = run({id, "print(1)\nif x\n"});
        EXPECT_EQ(syntax.verdict, Verdict::compile_error);
        EXPECT_THAT(syntax.compile_log.english(), HasSubstr("line 2"));
        EXPECT_EQ(run({id, "\xEF\xBB\xBF# 炸弹\r\nif __name__ == '__main__':\r\n  print(input())\r\n"}, "箱").output,
                  "箱\n");
        EXPECT_EQ(run({id, "1 / 0"}).fault, Fault::uncaught_exception);
        EXPECT_EQ(run({id, "a = [1] * 40_000_000"}).verdict, Verdict::memory_limit);
    }
}

TEST_F(Languages, PythonFolderStartsAtItsEntryPoint) {
    add_test("", "42");
    problems::Program folder =
        program(Files{{"a.py", "n = 42"}, {"__main__.py", "import a; print(a.n)"}, {"z.py", "print(0)"}});
    EXPECT_EQ(pipeline().judge(task, folder).verdict, Verdict::accepted);
    folder.entry_point = "z.py";
    EXPECT_EQ(pipeline().judge(task, folder).verdict, Verdict::wrong_answer);
}

TEST_F(Languages, TimeFactorWidensTheLimit) {
    task.definition.time_limit = 200ms;
    EXPECT_EQ(run({"python3", "import time\nwhile time.process_time() < 0.3: pass"}).verdict, Verdict::accepted);
}

TEST_F(Languages, JavaRunsAsPeopleWriteIt) {
    const std::vector<std::string> sources{
        "\xEF\xBB\xBFpackage acm.hdu;\r\n// public class Other \xd5\xa8\xb5\xaf\r\nclass Helper { int n = 42; }\r\n"
        "public class Maze { public static void main(String[] a) { System.out.print(new Helper().n); } }",
        "/* 炸弹 */ class 迷宫 { static public void main(String... 参数) { Runnable r = () -> System.out.print(\"4\" + "
        "(参数.length + 2)); r.run(); } }"};
    for (const std::string& source : sources) {
        for (int judging = 0; judging < 2; ++judging) {
            const RunResult result = run({"java", source});
            EXPECT_EQ(result.output, "42") << result.compile_log.english() << result.errors;
        }
    }
}

TEST_F(Languages, JavaStartsFromAnArchiveThatHoldsTheCommonClasses) {
    const auto java = std::ranges::find(environment.languages, "java", &config::Language::id);
    java->run.insert(java->run.end() - 2, "-Xlog:class+load");
    EXPECT_THAT(run({"java", java->probe}, "1 2").output, HasSubstr("java.util.Scanner source: shared objects file"));
}

TEST_F(Languages, SharedFilesAreMadeOnceAndAFailureToMakeThemIsNoVerdict) {
    use_empty_cache();
    const auto prepared_by = [](const std::string& id, const std::string& script) {
        return config::Language{.id = id,
                                .extensions = {".txt"},
                                .installed = true,
                                .compile = {"cp", "{prepared}/made", "{product}"},
                                .prepare = {.command = {"sh", "-c", script}, .products = {"made"}},
                                .run = {"cat", "{directory}/{product}", "{prepared}/made"}};
    };
    environment.languages = {prepared_by("good", "date +%s%N > made"), prepared_by("failing", "touch made; false"),
                             prepared_by("idle", "true")};
    const RunResult first = run({"good", "one"});
    EXPECT_EQ(std::ranges::count(first.output, '\n'), 2) << first.compile_log.english() << first.errors;
    EXPECT_EQ(run({"good", "another"}).output, first.output);
    EXPECT_THROW(run({"failing", ""}), std::runtime_error);
    EXPECT_THROW(run({"idle", ""}), std::runtime_error);
}

TEST_F(Languages, JavaErrors) {
    EXPECT_EQ(run({"java", "class A { GavelBuild b; public static void main(String[] a) {} }"}).verdict,
              Verdict::compile_error);
    EXPECT_THAT(run({"java", "class A {\n int x = y; }"}).compile_log.english(), HasSubstr("main.java:2: error"));
    EXPECT_THAT(run({"java", "class A {}"}).compile_log.english(), HasSubstr("no class has a method"));

    task.definition.memory_limit = mib(64);
    const Source hog{"java", R"(class A {
        static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
        public static void main(String[] a) {
            System.out.print(down(200000) + new byte[new java.util.Scanner(System.in).nextInt() << 20].length);
        } })"};
    EXPECT_EQ(run(hog, "48").verdict, Verdict::accepted);
    EXPECT_EQ(run(hog, "200").verdict, Verdict::memory_limit);
    EXPECT_EQ(run(hog, "-1").fault, Fault::uncaught_exception);
}

}  // namespace gavel::pipeline
