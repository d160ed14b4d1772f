#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <string>

#include "judge/explain/cases.hpp"
#include "judge/explain/pictures.hpp"
#include "judge/explain/text/cuts.hpp"
#include "judge/explain/text/mutation.hpp"
#include "judge/explain/text/remix.hpp"
#include "judge/explain/text/reports.hpp"
#include "judge/model/language_profile.hpp"
#include "judge/service/explain/turns.hpp"

namespace gavel::explain {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;

std::vector<std::string> simpler_than(std::string_view input) {
    std::vector<std::string> candidates;
    for (const Cut& cut : generic_cuts(input)) {
        candidates.push_back(apply_cut(input, cut));
    }
    return candidates;
}

std::vector<std::string> mutants_of(std::string_view source) {
    std::vector<std::string> mutants;
    for (const Mutation& mutation : mutations_of(source)) {
        mutants.push_back(mutated(source, mutation));
    }
    return mutants;
}

rc::Gen<std::string> text_of(const std::vector<std::string>& pieces) {
    return rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)),
                        [](const std::vector<std::string>& chosen) {
                            std::string text;
                            for (const std::string& piece : chosen) {
                                text += piece;
                            }
                            return text;
                        });
}

TEST(LanguageProfile, KnowsEachBuiltInLanguageAndReadsNoOtherAsC) {
    for (const config::Language& language : config::load_languages({})) {
        EXPECT_NE(profile_of(language.icpc_code).syntax, Syntax::plain) << language.id;
        EXPECT_NE(profile_of(language.icpc_code).print_statement, "") << language.id;
    }
    EXPECT_EQ(tokens_of("c := #13;", profile_of("pascal").syntax).back().text, ";");
    EXPECT_EQ(profile_of("pascal").recorder, LanguageProfile::Recorder::none);
}

TEST(Remix, PutsTheSamplesPhrasesAndWordsIntoValidInputs) {
    const auto grammar =
        problems::Grammar::parse(R"(INT(1, 5, n) NEWLINE REP(n) REGEX("[a-z]+( [a-z]+)?") NEWLINE END)");
    const std::vector<std::string> samples{"2\r\nred apple\r\npear\r\n", "", "3\nfig\nfig\nplum\n"};
    std::vector<std::string> remixes;
    for (std::uint64_t seed = 0; seed < 500; ++seed) {
        remixes.push_back(remix("2\nx\ny z\n", samples, grammar, seed));
        EXPECT_FALSE(grammar.fault_in(remixes.back())) << remixes.back();
        EXPECT_EQ(remixes.back(), remix("2\nx\ny z\n", samples, grammar, seed));
    }
    EXPECT_THAT(remixes, IsSupersetOf({"2\nred apple\ny z\n", "2\nx\ny plum\n"}));
}

TEST(Remix, KeepsToWhatTheGrammarGenerates) {
    const auto grammar = problems::Grammar::parse("INT(1, 99) # generate INT(1, 9)\nNEWLINE");
    const std::vector<std::string> samples{"50\n"};
    EXPECT_EQ(remix("1\n", samples, grammar, 0), "1\n");
}

TEST(Cuts, LowerTheCountOfWhatTheyRemove) {
    EXPECT_THAT(simpler_than("3\n7 8 9\n"), IsSupersetOf({"2\n7 8\n", "1\n7\n", "3\n0 8 9\n"}));
    EXPECT_THAT(simpler_than("2\n1 1\na\n1 1\nb\n"), Contains("1\n1 1\nb\n"));
}

TEST(Cuts, AlwaysChangeTheInputAndNeverLengthenIt) {
    EXPECT_TRUE(rc::check([] {
        const std::string input = *rc::gen::resize(30, text_of({"0", "1", "12", "-", "ab", " ", "\n", "\r\n"}));
        for (const std::string& candidate : simpler_than(input)) {
            RC_ASSERT(candidate != input);
            RC_ASSERT(candidate.size() <= input.size());
        }
    }));
}

TEST(Cases, AreCountedByTheAnswersThatMakeUpTheWhole) {
    EXPECT_EQ(count_parts("4\n", {"4\n", "3\n"}), 1);
    EXPECT_EQ(count_parts("4\n-1\n", {"-1\n", "", "4\n", "4\n-1\n"}), 2);
    EXPECT_EQ(count_parts("4\n-1\n", {"4\n"}), 1);
}

TEST(Reports, NameTheArrayOfAnInnerSubscript) {
    const auto diagnosis = read_report(
        "debug\n/in/program/main.cpp:1:13: runtime error: index -1 out of bounds for type 'int [8]'\n"
        "    #0 0x1 in main /in/program/main.cpp:1\n",
        "main.cpp", "grid[a[i]][j] = 1;\n");
    ASSERT_TRUE(diagnosis);
    EXPECT_EQ(diagnosis->line, 1);
    EXPECT_EQ(diagnosis->sentence.english(), "Index -1 is outside `int grid[…][8]`.");
}

TEST(Reports, ReadTheWordingOfEachRuntime) {
    const std::vector<std::tuple<std::string, std::string, Cause>> reports{
        {"main.rs", "thread 'main' panicked at 'attempt to divide by zero', /in/program/main.rs:2:5\n",
         Cause::division_by_zero},
        {"main.rs", "\nthread 'main' (2) panicked at /in/program/main.rs:2:9:\nindex out of bounds: the len is 2\n",
         Cause::index_outside},
        {"main.js", "/in/program/main.js:2\nthrow 5;\n^\n5\n", Cause::uncaught_exception},
        {"main.js",
         "/in/program/main.js:1\nf()\n^\n\nRangeError: Maximum call stack size exceeded\n"
         "    at f (/in/program/main.js:2:1)\n    at f (/in/program/main.js:2:1)\n",
         Cause::deep_recursion},
        {"main.pas", "An unhandled exception occurred at $1:\nEDivByZero: Division by zero\n  $1  line 2 of main.pas\n",
         Cause::division_by_zero}};
    for (const auto& [file, errors, cause] : reports) {
        const Diagnosis diagnosis = read_report(errors, file, "a\nb\nc\n").value_or(Diagnosis{});
        EXPECT_EQ(std::pair(diagnosis.cause, diagnosis.line), std::pair(cause, 2)) << errors;
    }
}

TEST(Reports, BearAFloodOfTheirOwnOpenings) {
    for (const char* opening :
         {"panicked at '", "line 1 of ", "a:1\n", "Unhandled Exception: ", "main.go:1:", "error: "}) {
        std::string flood = "Runtime error 1 at \n";
        while (flood.size() < 60'000) {
            flood += opening;
        }
        for (const char* file : {"main.rs", "main.go", "main.cs", "main.js", "main.pas"}) {
            EXPECT_LE(read_report(flood, file, "a\n").value_or(Diagnosis{}).line, 1);
            EXPECT_LE(read_compile_log(flood, file, "a\n").line, 1);
        }
    }
}

TEST(Reports, GiveALineWithinTheSourceWhateverIsForged) {
    EXPECT_TRUE(rc::check([] {
        const std::string errors =
            *text_of({"ERROR: AddressSanitizer: ", ": runtime error: ", "index ", "/main.cpp:", "2", "99999999999", ":",
                      "-", "\n", "type '", "ABRT", "Assertion ", "main.cpp\", line ",
                      "Traceback (most recent call last)", "error: "});
        const auto diagnosis = read_report(errors, "main.cpp", "a]]\nb[1]\n");
        for (const int line : {diagnosis ? diagnosis->line : 0, read_compile_log(errors, "main.cpp", "a\nb\n").line}) {
            RC_ASSERT(line >= 0);
            RC_ASSERT(line <= 2);
        }
    }));
}

TEST(HiddenTests, LeaveOnlyACauseAndALine) {
    const Explanation shown = without_hidden_data(
        {.kind = ExplanationKind::diagnostic,
         .cause = Cause::index_outside,
         .sentences = {say("Index {0} is outside `{1}`.", "secret", "secret"), say("The checker says: {0}", "secret")},
         .line = 3,
         .example = Counterexample{.input = "secret"},
         .from_hidden_test = true});
    EXPECT_THAT(message_of(shown), Not(testing::HasSubstr("secret")));
    EXPECT_EQ(shown.line, 3);
    EXPECT_FALSE(shown.example);
}

TEST(HiddenTests, AreKnownInAnySpacing) {
    const TaskFacts facts{.hidden_inputs = {fingerprint_of("2 \r\n3  4")}};
    EXPECT_TRUE(facts.is_hidden_test("2\n3 4\n"));
    EXPECT_FALSE(facts.is_hidden_test("2\n34\n"));
}

TEST(Statements, MayAllowSeveralAnswers) {
    for (const char* text : {"If there are several, print\n**any** of them.", "Output the pairs in any order.",
                             "Any one of them will be accepted.", "若有多解，输出任意一组。"}) {
        EXPECT_TRUE(allows_several_answers(text)) << text;
    }
    for (const char* text : {"Do not print any extra spaces.", "The edges come in any order. Print the depth.",
                             "Any answer within 1e-6 is accepted.", "给定任意整数。输出它的平方。"}) {
        EXPECT_FALSE(allows_several_answers(text)) << text;
    }
}

TEST(Turns, PassFromSlowExplanationsToQuickOnesAndThenToThoseThatAreViewed) {
    constexpr SubmissionId first{1};
    constexpr SubmissionId second{2};
    service::Turns turns{1};
    turns.join(first, false);
    turns.mark_slow(first);
    EXPECT_FALSE(turns.must_yield(first));
    turns.join(second, false);
    EXPECT_TRUE(turns.must_yield(first));
    turns.await(second, {});
    turns.mark_slow(second);
    EXPECT_FALSE(turns.must_yield(first));
    EXPECT_TRUE(turns.must_yield(second));
    turns.mark_viewed(second);
    EXPECT_TRUE(turns.must_yield(first));
    turns.leave(second);
    EXPECT_FALSE(turns.must_yield(first));
}

TEST(Pictures, AreSplitAtNulBytes) {
    using std::string_view_literals::operator""sv;
    const auto pictures = read_pictures("<title>a &lt; b</title>\0second\0\0third\0\0unfinished"sv);
    ASSERT_EQ(pictures.size(), 2U);
    EXPECT_EQ(pictures[0].size(), 2U);
    EXPECT_EQ(pictures[0][0].caption, "a < b");
    EXPECT_EQ(pictures[1][0].svg, "third");
}

TEST(Mutations, ChangeComparisonsConstantsBoundsAndStatements) {
    EXPECT_THAT(mutants_of("int a[8]; void f() { if (x < 3) g(); }"),
                testing::UnorderedElementsAre(
                    "int a[7]; void f() { if (x < 3) g(); }", "int a[8]; void f() { if (x <= 3) g(); }",
                    "int a[8]; void f() { if (x < 2) g(); }", "int a[8]; void f() { if (x < 4) g(); }",
                    "int a[8]; void f() { if (x < 3) ; }"));
}

TEST(Mutations, LeaveTemplatesDeclarationsAndCommentsAlone) {
    EXPECT_THAT(
        mutants_of("#include <map>\n// 1 < 2\nvoid f() { std::map<int, array<int, 3>> m; T* p; S s(\"1+1\"); }"),
        testing::IsEmpty());
}

TEST(Mutations, StayInsideAnySource) {
    EXPECT_TRUE(rc::check([] {
        const std::string source = *text_of({"(",  ")", "[", "]",  "{",  "}",   "<", ">",  ";",  "a ",    "1",
                                             "if", "=", ",", "\"", "/*", "R\"", "+", "\n", "::", "const "});
        for (const Mutation& mutation : mutations_of(source)) {
            RC_ASSERT(mutation.span_begin <= mutation.begin);
            RC_ASSERT(mutation.end <= mutation.span_end);
            RC_ASSERT(mutation.span_end <= source.size());
        }
    }));
}

}  // namespace
}  // namespace gavel::explain
