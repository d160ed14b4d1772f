// A problem as every package format describes it. The judge stores these structs as JSON under their member names,
// so renaming a member needs a migration.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "problems/calls/interface.hpp"
#include "support/byte_size.hpp"

namespace gavel::problems {

// A key into the problem's table of files, which gives a path in a package and a hash in the judge.
using FileKey = std::string;
// Files by their relative path in some folder.
using Folder = std::map<std::string, FileKey>;

// Where another judge builds and runs a program in its own way.
struct BuildRules {
    std::vector<std::string> macros;     // Defined for C and C++.
    std::vector<std::string> resources;  // Files that it may include or open, and that are not compiled by themselves.
    bool unbuffered = false;             // What it prints in C, C++ or Python is passed on at once.

    bool operator==(const BuildRules&) const = default;
};
BOOST_DESCRIBE_STRUCT(BuildRules, (), (macros, resources, unbuffered))

// Source code. With a file named `build` or `run`, it builds and runs by those scripts.
struct Program {
    std::string name;
    Folder files;
    std::string language;     // Empty: told by the extensions.
    std::string entry_point;  // The main file or class among several. Empty: the language's default.
    BuildRules rules;
};
BOOST_DESCRIBE_STRUCT(Program, (), (name, files, language, entry_point, rules))

BOOST_DEFINE_ENUM_CLASS(StatementFormat, markdown, html, latex, pdf)

struct Statement {
    std::string language;  // Such as "en", "zh-CN" or "zh-TW".
    std::string title;
    StatementFormat format = StatementFormat::markdown;
    FileKey file;
};
BOOST_DESCRIBE_STRUCT(Statement, (), (language, title, format, file))

// How a checker or validator takes its arguments and reports its finding.
BOOST_DEFINE_ENUM_CLASS(Convention, icpc, testlib, hustoj, cms, lemon, syzoj, qduoj, dmoj, dmoj_testlib, dmoj_function,
                        uoj, hydro, hydro_kattis)

// What the number in a testlib checker's "points 0.5" means. A fraction above 1 is a percentage.
BOOST_DEFINE_ENUM_CLASS(PointScale, points, percent, fraction)

// An interactor that CMS calls a manager: it talks to each process of a program through two FIFOs of their own.
struct Communication {
    int processes = 1;
    bool fifo_arguments = false;  // A process gets the FIFOs' names, rather than having them as its standard streams.
};
BOOST_DESCRIBE_STRUCT(Communication, (), (processes, fifo_arguments))

struct Checker {
    Program program;
    Convention convention = Convention::icpc;
    bool interactive = false;
    PointScale scale = PointScale::points;
    std::optional<double> default_points;  // For an accepted test that an ICPC checker gives no score. Empty: all.
    bool whole_points = false;             // Partial points are rounded down.

    std::optional<Communication> communication;  // Only when it is interactive.
    int passes = 1;  // The most runs of a program on one test. An ICPC checker writes the input of the next.
};
BOOST_DESCRIBE_STRUCT(Checker, (),
                      (program, convention, interactive, scale, default_points, whole_points, communication, passes))

// File names without their extensions, for included files that call a submission.
struct GraderNames {
    std::string grader;      // The file that starts the program. Empty: `main`, or else the submission.
    std::string submission;  // By which a grader imports it, in a language that has modules.
};
BOOST_DESCRIBE_STRUCT(GraderNames, (), (grader, submission))

struct Validator {
    Program program;
    Convention convention = Convention::icpc;
};
BOOST_DESCRIBE_STRUCT(Validator, (), (program, convention))

// How the tests of a group make its score: all of it when all pass, the sum of their shares, the worst fraction,
// the sum of whatever points the checker gives each, or the product of the fractions.
BOOST_DEFINE_ENUM_CLASS(Aggregation, all, sum, min, points, product)

// One without tests earns its points when the groups that it needs pass.
struct Group {
    std::string name;
    double max_score = 0;
    Aggregation aggregation = Aggregation::all;
    std::vector<std::string> needs;  // Earlier groups that must pass in full; "sample" is the samples.
    bool capped_by_needs = false;    // They may pass in part, and it earns at most the fraction of their worst test.
};
BOOST_DESCRIBE_STRUCT(Group, (), (name, max_score, aggregation, needs, capped_by_needs))

// A program from the package's submissions, which should get the verdict that its folder names.
struct Solution {
    Program program;
    std::string folder;                 // Such as "accepted" or "wrong_answer".
    std::vector<std::string> verdicts;  // Such as "TLE": any of them will do. Empty: the folder tells.
    bool sets_time_limit = true;        // If it is accepted, and the package gives no limit.
};
BOOST_DESCRIBE_STRUCT(Solution, (), (program, folder, verdicts, sets_time_limit))

// What the statement shows in place of the data of the sample test with this name, or besides the sample tests when
// none has it. An empty key leaves the test's own data on show.
struct Example {
    std::string name;
    FileKey input;
    FileKey output;
    FileKey interaction;     // Replaces both: lines from the judge start with '<', those from the program with '>'.
    FileKey input_download;  // What students download, where that is not what is shown.
    FileKey output_download;
};
BOOST_DESCRIBE_STRUCT(Example, (), (name, input, output, interaction, input_download, output_download))

// A hidden test that the generator makes from each installation's secret seed.
struct SecretTest {
    std::string name;
    std::string mode;
};
BOOST_DESCRIBE_STRUCT(SecretTest, (), (name, mode))

// Everything about a test but its data.
struct TestInfo {
    std::string name;         // Unique within the problem.
    bool name_shown = false;  // Students see the name, even if the test is hidden.
    bool sample = false;
    std::string group;                      // Empty for samples and in problems without groups.
    std::vector<std::string> checker_args;  // Without a checker, the flags of the default comparison.
    std::vector<std::string> validator_args;
    bool full_feedback = false;  // A hidden test that is shown to whoever fails it.
    std::string hint;            // For whoever fails it, if it is shown.
    std::string output_name;     // The file that an output-only task takes for it. Empty: NAME.out.
    // Where they are lower than the problem's.
    std::optional<std::chrono::milliseconds> time_limit;
    std::optional<ByteSize> memory_limit;
};
BOOST_DESCRIBE_STRUCT(TestInfo, (),
                      (name, name_shown, sample, group, checker_args, validator_args, full_feedback, hint, output_name,
                       time_limit, memory_limit))

// What the reference solution prints just before it reads. The judge finds them by running it.
struct Prompts {
    std::vector<std::string> wordings;           // With 0 for every number in them. Empty: it does not prompt.
    std::map<std::string, std::string> samples;  // By the test's name: its run, with marks around what is typed.
};
BOOST_DESCRIBE_STRUCT(Prompts, (), (wordings, samples))

// Where a test that is a piece of code goes. In Java, a submission may be the members of a class and no class itself.
// In Python, input() may print what it reads.
BOOST_DEFINE_ENUM_CLASS(CodeTests, none, after_submission, in_one_class, echoing_input)

struct Definition {
    std::string title;
    std::string source;  // Credit for the problem.
    std::vector<std::string> tags;
    int difficulty = 0;  // From 1, the easiest, to limits::difficulty; 0 when nobody has said.

    std::optional<std::chrono::milliseconds> time_limit;  // Empty: the slowest accepted solution times the multiplier.
    double time_multiplier = 2;
    double time_margin = 1.5;                         // A solution that is too slow should need this many limits.
    std::chrono::milliseconds time_resolution{1000};  // A derived limit is a multiple of it.
    ByteSize memory_limit = mib(256);
    ByteSize output_limit = mib(64);
    // The files that programs read and write in place of their standard streams. Empty: the stream.
    std::string input_file;
    std::string output_file;
    bool output_only = false;  // Students get the inputs, and send the outputs in place of a program.

    std::vector<Statement> statements;
    Folder statement_files;  // Pictures and includes, by the paths that statements use.
    Folder attachments;
    std::vector<Example> examples;
    FileKey editorial;  // Markdown that explains the solution. Empty: there is none.

    // These two name languages by the ICPC codes: "c", "cpp" (any standard), "python3" (PyPy too), "java" and so on.
    std::vector<std::string> languages;      // The only ones that may be submitted. Empty: all.
    std::map<std::string, Folder> included;  // Laid over a submission in that language, or else those of "default".
    Folder prepended;                        // By language: code that goes before a submission in its own file.
    Folder appended;
    Folder starters;    // By language: code that the editor opens with.
    Folder data_files;  // Programs find them in their working directory, and students may read them.
    // Of a submission's code, outside its comments and strings.
    std::vector<std::string> forbidden_words;
    std::vector<std::string> required_words;
    // An included grader prints this line first, so that a program cannot print the result in its stead.
    std::string grader_token;
    BuildRules submission_rules;  // Its resources are among the included files.
    GraderNames grader_names;

    // Present when the tests are calls: an input is then their lines, and an answer is the solver's report on them.
    std::optional<problems::calls::Interface> calls;
    CodeTests code_tests = CodeTests::none;  // See code_tests.hpp.

    std::optional<Checker> checker;         // Empty: the default comparison.
    std::optional<Checker> second_checker;  // Judges what a testlib interactor wrote.
    std::vector<std::string> checker_args;  // For tests that are added later.
    Prompts prompts;
    std::vector<Group> groups;  // Empty: pass or fail.
    std::vector<Validator> validators;
    Folder package_grammars;  // Checktestdata files, by name. An input must fit them all.
    FileKey admin_grammar;    // Checktestdata too. Unless it is empty, it stands in for the package's.
    // Those of the statement that the tests do not reach, for the inferred grammar: "n.max" is "1000".
    std::map<std::string, std::string> input_bounds;
    std::vector<Solution> solutions;

    std::optional<Program> solver;  // The reference solution, which makes answers.
    std::optional<Program> generator;
    std::optional<Program> shrinker;
    std::optional<Program> visualizer;
    std::vector<SecretTest> secret_tests;
};
BOOST_DESCRIBE_STRUCT(Definition, (),
                      (title, source, tags, difficulty, editorial, time_limit, time_multiplier, time_margin,
                       time_resolution, memory_limit, output_limit, input_file, output_file, output_only, statements,
                       statement_files, attachments, examples, languages, included, prepended, appended, starters,
                       data_files, forbidden_words, required_words, prompts, grader_token, submission_rules, calls,
                       code_tests, grader_names, checker, second_checker, checker_args, groups, validators,
                       package_grammars, admin_grammar, input_bounds, solutions, solver, generator, shrinker,
                       visualizer, secret_tests))

[[nodiscard]] inline bool is_interactive(const Definition& definition) {
    return definition.checker && definition.checker->interactive;
}

[[nodiscard]] inline bool allows_language(const Definition& definition, std::string_view icpc_code) {
    return definition.languages.empty() || std::ranges::count(definition.languages, icpc_code) > 0;
}

// Then a test is no single run from an input to an output, and no solution can write an answer by itself.
[[nodiscard]] inline bool is_led_by_checker(const Definition& definition) {
    return definition.checker && (definition.checker->interactive || definition.checker->passes > 1);
}

}  // namespace gavel::problems
