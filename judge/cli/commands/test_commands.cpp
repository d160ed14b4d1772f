// The test commands.
#include <boost/json/array.hpp>

#include <algorithm>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/test_editing.hpp"
#include "problems/unpack.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::cli {
namespace {

// A folder in which nothing looks like a test gives each of its .txt files as an input.
std::vector<service::NewTest> text_files_in(const std::filesystem::path& folder) {
    std::vector<service::NewTest> tests;
    std::error_code no_folder;
    for (const auto& entry : std::filesystem::directory_iterator{folder, no_folder}) {
        const std::string name = entry.path().filename();
        if (entry.is_regular_file() && !name.starts_with('.') && extension_of(name) == ".txt") {
            tests.push_back({.label = name, .input = entry.path()});
        }
    }
    std::ranges::sort(tests, naturally_before, &service::NewTest::label);
    return tests;
}

problems::ReadingOptions reading_options(const Invocation& call) {
    return {.encoding = call.option("--encoding").value_or("")};
}

std::vector<service::NewTest> tests_in_collection(const Invocation& call, const std::filesystem::path& source,
                                                  const std::filesystem::path& staging) {
    problems::LooseTests found;
    try {
        found = problems::read_loose_tests(source, staging, reading_options(call));
    } catch (const Refused&) {
        auto texts = text_files_in(source);
        if (texts.empty()) {
            throw;
        }
        for (service::NewTest& test : texts) {
            const auto folder = staging / test.label;
            std::filesystem::create_directory(folder);
            test.input = problems::read_test_file(test.input, test.label, folder, reading_options(call));
        }
        return texts;
    }
    std::ranges::for_each(found.notes, print_progress);
    std::vector<service::NewTest> tests;
    std::ranges::transform(found.tests, std::back_inserter(tests), service::new_test_from);
    return tests;
}

std::vector<service::NewTest> new_test_arguments(Invocation& call, const std::filesystem::path& copies) {
    int count = 0;
    const auto new_folder = [&] {
        auto folder = copies / std::to_string(count++);
        std::filesystem::create_directory(folder);
        return folder;
    };
    const auto copy = [&](const std::string& file) {
        const auto name = std::filesystem::path{file}.filename();
        const auto bytes =
            file_argument(file, new_folder() / (name.empty() ? "file" : name), call.settings().limits.test);
        return problems::read_test_file(bytes, file, new_folder(), reading_options(call));
    };
    std::vector<service::NewTest> tests;
    for (const std::string& input : call.flag("INPUT") ? call.list("INPUT") : std::vector<std::string>{"-"}) {
        if (std::filesystem::is_directory(input) || problems::without_archive_ending(input) != input) {
            std::ranges::move(tests_in_collection(call, input, new_folder()), std::back_inserter(tests));
        } else {
            tests.push_back({.label = input == "-" ? "stdin" : input, .input = copy(input)});
        }
    }
    if (tests.size() > 1 && (call.flag("--answer") || call.flag("--name"))) {
        throw bad_input("--answer and --name go with one input. In a folder, put NAME.ans beside each NAME.in.");
    }
    for (service::NewTest& test : tests) {
        test.answer = call.flag("--answer") ? copy(call.text("--answer")) : test.answer;
        test.name = call.option("--name");
        test.sample = call.flag("--sample");
        test.group = call.option("--group");
    }
    return tests;
}

Exit test_add(Invocation& call) {
    const auto problem = problem_argument(call);
    const TemporaryDirectory copies;
    const auto added = service::add_tests(call.app(), the_judge(), problem, new_test_arguments(call, copies.path()));
    boost::json::array items;
    std::string text;
    for (const auto& test : added.tests) {
        items.push_back(boost::json::object{{"name", test.name},
                                            {"duplicate", test.duplicate},
                                            {"cleaned", test.cleaned},
                                            {"held", test.held ? boost::json::value(test.held->english()) : nullptr}});
        text += test.duplicate ? fmt::format("{} is a duplicate of the test {}; not added.\n", test.label, test.name)
                : test.held
                    ? fmt::format("Held back {0}. {1}\nTo judge with it all the same: gavel test release {2} {0}\n",
                                  test.name, one_line(test.held->english()), problem.id)
                    : fmt::format("Added {}.\n", test.name);
        if (test.cleaned) {
            print_note(fmt::format("{}: cleaned line ends, spaces or blank lines.", test.label));
        }
        for (const Message& warning : test.warnings) {
            print_note(fmt::format("Warning: {}: {}", test.name, one_line(warning.english())));
        }
    }
    if (const int unmet = added.unmet_submissions; unmet > 0) {
        text += fmt::format("{} {} not met the new test. To judge again: gavel rejudge --problem {}\n",
                            counted(unmet, "accepted submission"), unmet == 1 ? "has" : "have", problem.id);
    }
    call.json() ? print_json(boost::json::object{{"tests", items}, {"unmet_submissions", added.unmet_submissions}})
                : print_bytes(text);
    return Exit::success;
}

Exit list_held_tests(const Invocation& call, const std::vector<HeldTest>& tests) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"NAME", "REASON"}};
    for (const auto& [test, reason, cause] : tests) {
        items.push_back(
            boost::json::object{{"name", test.info.name}, {"sample", test.info.sample}, {"reason", reason.english()}});
        rows.push_back({test.info.name, reason.english()});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit test_list(Invocation& call) {
    const auto [task, held, times] = service::state_of(call.app(), problem_argument(call).id);
    if (call.flag("--held")) {
        return list_held_tests(call, held);
    }
    if (!held.empty()) {
        print_note(fmt::format("Held back, and listed with --held: {}.", counted(std::ssize(held), "test")));
    }
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{
        {"#", "NAME", "KIND", "BYTES", task.definition.groups.empty() ? "" : "GROUP"}};
    for (const auto& [info, input, answer] : task.tests) {
        items.push_back(boost::json::object{{"name", info.name}, {"sample", info.sample}});
        rows.push_back({std::to_string(rows.size()), info.name, info.sample ? "sample" : "hidden",
                        std::to_string(service::size_of_content(call.app(), input).bytes), info.group});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Test test_argument(Invocation& call, const Problem& problem) {
    try {
        return service::find_test(call.app(), problem, call.text("NAME"));
    } catch (const Refused& error) {
        throw bad_input("{} 'gavel test list {}' shows the names.", error.refusal, problem.id);
    }
}

Exit test_show(Invocation& call) {
    const Test test = test_argument(call, problem_argument(call));
    if (call.flag("--answer") && test.answer.hex.empty()) {
        throw bad_input("The test {} has no answer yet.", test.info.name);
    }
    service::stream_content(call.app(), call.flag("--answer") ? test.answer : test.input, print_bytes);
    return Exit::success;
}

Exit test_remove(Invocation& call) {
    const auto problem = problem_argument(call);
    const std::string name = test_argument(call, problem).info.name;
    service::remove_test(call.app(), the_judge(), problem, name);
    print_note(fmt::format("Removed {}.", name));
    return Exit::success;
}

Exit test_release(Invocation& call) {
    const auto problem = problem_argument(call);
    service::release_test(call.app(), the_judge(), problem, test_argument(call, problem).info.name);
    print_note(fmt::format("{} is judged from now on.", call.text("NAME")));
    return Exit::success;
}

Exit test_sample(Invocation& call) {
    const auto problem = problem_argument(call);
    const bool sample = !call.flag("--secret");
    service::show_test_as_sample(call.app(), the_judge(), problem, test_argument(call, problem).info.name, sample);
    print_note(fmt::format("{} is {}.", call.text("NAME"), sample ? "a sample" : "secret"));
    return Exit::success;
}

}  // namespace

std::vector<Command> test_commands() {
    using enum Parameter::Kind;
    const Parameter name{"NAME", required, "The test's name, as 'test list' shows it"};
    return {
        {"test add",
         "Validate inputs, solve them and add them as tests",
         {problem_parameter,
          {"INPUT", list, "Input files, folders or archives of tests, or - for stdin (the default)"},
          {"--answer", optional, "The expected output, which is held against the reference solver's", "FILE"},
          {"--name", optional, "The test's name (default: added/ and the file's name)", "NAME"},
          {"--encoding", optional, "Of the tests and their names, such as GBK; bytes keeps tests as they are", "NAME"},
          {"--sample", flag, "Show it in the statement"},
          {"--group", optional, "Its group, in a problem with scores (default: the last)", "NAME"}},
         "test add PROBLEM tricky.in",
         test_add},
        {"test list",
         "List a problem's tests in judging order",
         {problem_parameter, {"--held", flag, "List those that are held back instead, with the reasons"}},
         "test list PROBLEM",
         test_list},
        {"test show",
         "Print a test's input as it is stored",
         {problem_parameter, name, {"--answer", flag, "Print its answer instead"}},
         "test show PROBLEM sample/1 --answer",
         test_show},
        {"test remove", "Remove a test", {problem_parameter, name}, "test remove PROBLEM added/tricky", test_remove},
        {"test release",
         "Judge with a test that was held back",
         {problem_parameter, name},
         "test release PROBLEM added/big",
         test_release},
        {"test sample",
         "Show a test in the statement",
         {problem_parameter, name, {"--secret", flag, "Stop showing it"}},
         "test sample PROBLEM secret/1",
         test_sample},
    };
}

}  // namespace gavel::cli
