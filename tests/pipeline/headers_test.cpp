#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <atomic>
#include <thread>

#include "judge/pipeline/compile/includes.hpp"
#include "judge/pipeline/workbench.hpp"
#include "judge/service/judging/header_building.hpp"
#include "tests/pipeline/harness.hpp"

namespace gavel::pipeline {

TEST(LeadingIncludes, EndWhereTheSourceCouldMatter) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"#include <a>\n#include<bits/stdc++.h>\nint x;\n#include <c>\n", {"a", "bits/stdc++.h"}},
        {"\xEF\xBB\xBF// hi\r\n/* a\n b */\r\n # include\t<a> // why\r\n#include <b>\r\n", {"a", "b"}},
        {"#define NDEBUG\n#include <a>\n", {}},
        {"#pragma GCC optimize(3)\n#include <a>\n", {}},
        {"#include <a>\n#include \"b\"\n#include <c>\n", {"a"}},
        {"#include <a> #include <b>\n", {"a"}},
        {"#include <a> /*\n*/ #include <b>\n", {"a"}},
        {"// joined \\\n#include <a>\n", {}},
        {"// joined \\ \r\n#include <a>\n", {}},
        {"/* *\\\n/ int x; /* */\n#include <a>\n", {}},
        {"/*/\n#include <a>\n", {}},
        {"// C:\\code\n#include <a>\n", {"a"}},
        {"#include </dev/zero>\n", {}},
        {"#include <../../in/program/main.cpp>\n", {}},
        {"#include <a", {}},
    };
    for (const auto& [source, expected] : cases) {
        EXPECT_EQ(leading_includes(source), expected) << source;
    }
}

class PrecompiledHeaders : public PipelineTest {
protected:
    PrecompiledHeaders() {
        use_empty_cache();
        for (config::Language& language : environment.languages) {
            language.precompile.flags.emplace_back("-DPRECOMPILED");
            language.precompile.headers = language.id == "cpp20" ? config::Words{"cassert"} : config::Words{};
        }
    }

    // Each source differs, so that none comes from the cache.
    RunResult compile(const std::string& start, const std::string& body = "") {
        return run({"cpp20", start + "\nint main() { " + body + " } // " + std::to_string(++count_)});
    }

    bool is_precompiled(const std::string& start) {
        return compile(start + "\n#ifndef PRECOMPILED\n#error\n#endif").verdict == Verdict::accepted;
    }

    // The same for a source that may not compile.
    bool holds_marker(const std::string& start) {
        return compile(start + "\n#ifdef PRECOMPILED\n#warning served\n#endif").compile_log.english().find("served") !=
               std::string::npos;
    }

    int header_count() const {
        return static_cast<int>(
            std::ranges::count_if(std::filesystem::recursive_directory_iterator{environment.cache},
                                  [](const auto& file) { return file.path().extension() == ".gch"; }));
    }

private:
    int count_ = 0;
};

TEST_F(PrecompiledHeaders, AreBuiltAtSecondSight) {
    const std::string includes = "#include <cstdio>\n#include <cstring>";
    EXPECT_FALSE(is_precompiled(includes));
    restart();
    EXPECT_EQ(header_count(), 0);
    EXPECT_FALSE(is_precompiled(includes));
    restart();
    EXPECT_EQ(header_count(), 1);
    EXPECT_TRUE(is_precompiled(includes));
    EXPECT_TRUE(is_precompiled(includes + "\n#include <cmath>"));

    // A source that asks for less sees no more.
    EXPECT_EQ(compile(includes, "return strlen(\"\");").verdict, Verdict::accepted);
    EXPECT_EQ(compile("#include <cstdio>", "return strlen(\"\");").verdict, Verdict::compile_error);
}

TEST_F(PrecompiledHeaders, ServeProblemsWithPromptsAndDataButNotWithAHeader) {
    task.definition.submission_rules.unbuffered = true;
    task.definition.data_files = program(Files{{"words.txt", "ant"}}).files;
    const std::string includes = "#include <cstdio>\n#include <cstring>";
    EXPECT_FALSE(is_precompiled(includes));
    EXPECT_FALSE(is_precompiled(includes));
    restart();
    EXPECT_TRUE(is_precompiled(includes));
    task.definition.data_files = program(Files{{"table.h", ""}}).files;
    EXPECT_FALSE(is_precompiled(includes));
}

TEST_F(PrecompiledHeaders, ServeAnyListThatHoldsAListedSetAndAgreeWithThePlainCompiler) {
    const std::vector<std::pair<std::string, bool>> sources{
        {"#include <map>\n#include <vector>\n#include <cstdio>\nstd::map<int, std::vector<int>> m;", true},
        {"#include <vector>\n#include <cstdio>\nint y1, next, count;", true},
        {"#include <cmath>\n#include <cstdio>\n#include <vector>\nint y1;", true},
        {"#include <cstdio>\n#include <vector>\nstd::map<int, int> forgotten;", true},
        {"#include <vector>\nauto forgotten = printf;", false},
        {"#include <vector>\n#define printf(...) 0 0\n#include <cstdio>", false},
        {"#include <termios.h>\n#include <cstdio>\n#include <vector>", false},
        {"#include <cstdio>\n#include <vector>\n#include <termios.h>\nint x = B0;", true}};
    const auto compile_all = [&] {
        std::vector<std::string> outcomes;
        for (const auto& [start, served] : sources) {
            const RunResult result = compile(start);
            outcomes.push_back(
                fmt::format("{} {}", code_of(result.verdict), result.compile_log.english().substr(0, 40)));
        }
        return outcomes;
    };
    const auto command = config::find_language(environment.languages, "cpp20")->precompile.command;
    for (config::Language& language : environment.languages) {
        language.precompile.command.clear();
    }
    const auto plain = compile_all();
    restart();
    const auto cpp20 = std::ranges::find(environment.languages, "cpp20", &config::Language::id);
    cpp20->precompile.command = command;
    cpp20->precompile.headers = {"vector cstdio"};
    pipeline().warm_up();
    for (const auto& [start, served] : sources) {
        EXPECT_EQ(holds_marker(start), served) << start;
    }
    EXPECT_EQ(compile_all(), plain);
}

TEST_F(PrecompiledHeaders, AreReallyLoaded) {
    pipeline().warm_up();
    ASSERT_EQ(header_count(), 2);  // For judging, and for the sanitizers.
    // The compiler would stop at this text if it read the header in place of its compiled form.
    for (const auto& item : std::filesystem::recursive_directory_iterator{environment.cache}) {
        if (item.path().extension() == ".h") {
            write_file(item, std::string(item.file_size(), '@'));
        }
    }
    EXPECT_TRUE(is_precompiled("#include <cassert>"));
}

TEST_F(PrecompiledHeaders, AreBuiltOneAheadAndOnlyWhereTheyFit) {
    environment.cache_limit = mib(100);
    pipeline().warm_up();
    EXPECT_FALSE(is_precompiled("#include <cassert>"));
    EXPECT_FALSE(is_precompiled("#include <cassert>"));
    restart();
    EXPECT_EQ(header_count(), 0);

    environment.cache_limit = mib(300);
    pipeline().build_first_header();
    EXPECT_EQ(header_count(), 1);
    EXPECT_TRUE(is_precompiled("#include <cassert>"));
}

TEST_F(PrecompiledHeaders, ListedOnesWaitForAUsersSourceInTheirLanguage) {
    add_test("1 2\n", "3\n");
    service::SlotPool slots{1, environment, fetch};
    EXPECT_EQ(slots.borrow()->judge(task, program(adder())).verdict, Verdict::accepted);
    EXPECT_EQ(slots.borrow()->judge(task, Source{"python3", "print(3)"}).verdict, Verdict::accepted);
    EXPECT_FALSE(slots.header_queue().language_in_use);

    std::ignore = slots.borrow()->judge(task, Source{"cpp", "int main() {}"});
    const std::jthread builder{service::build_headers_as_needed, std::ref(slots)};
    // Holding the slot keeps the cache still while it is counted.
    const auto built = [&] { return slots.borrow(service::Urgency::background) ? header_count() : 0; };
    for (int tries = 0; tries < 600 && built() < 2; ++tries) {
        std::this_thread::sleep_for(100ms);
    }
    EXPECT_EQ(built(), 2);
}

TEST_F(PrecompiledHeaders, AreBuiltInASlotThatAnyOtherWorkTakesBack) {
    service::SlotPool slots{1, environment, fetch};
    std::atomic<bool> begun = false;
    std::atomic<bool> ended = false;
    const std::jthread builder{[&](const std::stop_token& stop) {
        service::in_spare_time(slots, stop, [&](Pipeline& slot) {
            begun = true;
            begun.notify_one();
            std::ignore = slot.workbench().slot().run({.command = {"sleep", "60"}, .limits = {.wall_time = 60s}});
            ended = true;
        });
    }};
    begun.wait(false);
    const auto taken = slots.borrow(service::Urgency::idle);
    EXPECT_FALSE(ended);
}

TEST_F(PrecompiledHeaders, YieldToMacrosAndPragmas) {
    pipeline().warm_up();
    EXPECT_EQ(compile("#include <cassert>", "assert(0);").fault, Fault::failed_assertion);
    EXPECT_EQ(compile("#define NDEBUG\n#include <cassert>", "assert(0);").verdict, Verdict::accepted);
    EXPECT_EQ(compile("#include <cassert>\n#define NDEBUG\n#include <cassert>", "assert(0);").verdict,
              Verdict::accepted);
    EXPECT_FALSE(is_precompiled("#pragma GCC optimize(3)\n#include <cassert>"));
    EXPECT_EQ(compile("#define _GLIBCXX_DEBUG\n#include <cassert>\n#include <vector>", "std::vector<int>(1)[1];").fault,
              Fault::aborted);
}

TEST_F(PrecompiledHeaders, YieldToASpecializationOfWhatTheyInstantiated) {
    const std::string start = "#include <bits/stdc++.h>\n";
    EXPECT_FALSE(is_precompiled(start));
    EXPECT_FALSE(is_precompiled(start));
    restart();
    EXPECT_TRUE(is_precompiled(start));

    // Only the templates that the header itself uses need this one.
    const std::string special = start +
                                "template <> struct std::less<const char*> {\n"
                                "    constexpr bool operator()(const char* a, const char* b) const {\n"
                                "        return *a > *b;\n"
                                "    }\n"
                                "};";
    EXPECT_FALSE(is_precompiled(special)) << "the plugin did not instantiate them ahead";
    const RunResult result = compile(special, R"(return **std::set<const char*>{"a", "c", "b"}.begin();)");
    EXPECT_EQ(result.exit_code, 'c');
    EXPECT_EQ(result.compile_log.english(), "");
}

TEST_F(PrecompiledHeaders, AreBuiltWithoutAPluginThatDoesNotLoad) {
    for (config::Language& language : environment.languages) {
        language.precompile.files["instantiate.cpp"] = "int not_a_plugin;";
    }
    pipeline().warm_up();
    EXPECT_TRUE(is_precompiled("#include <cassert>"));
}

TEST_F(PrecompiledHeaders, GiveTheSameMessagesAndOutputWithThePluginAndOnACompilerThatIsNotTrustedWithIt) {
    const std::vector<std::string> bodies{
        R"(std::string s = "b"; s.insert(0, 3, 'a'); std::cout << s << ' ' << std::stod("1.5") << std::endl;)",
        "int x = 1 / 0; std::cout << std::string{1, 2}.size();", "std::string s; std::cout << s.push(1);",
        "std::cout << std::cin;"};
    const auto outcomes = [&](const std::string& versions, const std::string& cache) {
        restart();
        environment.cache = scratch.path() / cache;
        for (config::Language& language : environment.languages) {
            std::string& script = language.precompile.files["precompile.sh"];
            boost::replace_first(script, "12 | 14)", versions + ")");
            language.precompile.headers = language.id == "cpp20" ? config::Words{"iostream"} : config::Words{};
        }
        pipeline().warm_up();
        EXPECT_TRUE(is_precompiled("#include <iostream>"));
        std::vector<std::string> found;
        for (const std::string& body : bodies) {
            const RunResult result = run({"cpp20", "#include <iostream>\nint main() { " + body + " }"});
            found.push_back(result.output + result.compile_log.english());
        }
        for (const auto& file : std::filesystem::recursive_directory_iterator{environment.cache}) {
            if (file.path().extension() == ".gch") {
                return std::pair{found, file.file_size()};
            }
        }
        return std::pair{found, std::uintmax_t{}};
    };
    const auto [with, full_size] = outcomes("12 | 14", "with");
    const auto [without, plain_size] = outcomes("0", "without");
    EXPECT_EQ(with, without);
    EXPECT_EQ(with.front(), "aaab 1.5\n");
    EXPECT_GT(full_size, plain_size) << "only the plugin's header holds the instantiations";
}

TEST_F(PrecompiledHeaders, MissingHeaderKeepsItsOwnError) {
    for (int i = 0; i < 3; ++i) {
        EXPECT_THAT(compile("#include <windows.h>").compile_log.english(),
                    testing::StartsWith("main.cpp:1:10: fatal error"));
        restart();
    }
    EXPECT_EQ(header_count(), 0);
}

}  // namespace gavel::pipeline
