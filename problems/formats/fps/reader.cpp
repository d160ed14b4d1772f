#include "problems/formats/fps/reader.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "problems/draft.hpp"
#include "problems/formats/fps/statement.hpp"
#include "problems/formats/subtasks.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "problems/xml.hpp"

namespace gavel::problems::fps {
namespace {

// In the first of `units`, which is also the one meant when none is named.
double amount_in(const Element& item, const char* name, const std::vector<std::pair<std::string, double>>& units) {
    const auto amount = number_in(item[name].text);
    if (!amount) {
        throw bad_input("<{0}> must hold a number", name);
    }
    const std::string unit = lower_case(item[name].attribute("unit"));
    for (const auto& [known, factor] : units) {
        if (unit.empty() || unit == known) {
            return *amount * factor;
        }
    }
    throw bad_input("<{0}> has the unknown unit `{1}`", name, unit);
}

Program program_of(Draft& draft, const Element& element, const std::string& stem) {
    static const std::map<std::string, std::string> extensions{
        {"", ".cpp"},       {"c", ".c"},         {"clang", ".c"},    {"c++", ".cpp"}, {"clang++", ".cpp"},
        {"cc", ".cpp"},     {"python", ".py"},   {"python3", ".py"}, {"c#", ".cs"},   {"javascript", ".js"},
        {"pascal", ".pas"}, {"fortran", ".f95"}, {"ruby", ".rb"},    {"bash", ".sh"}, {"rust", ".rs"}};
    const std::string language = lower_case(element.attribute("language"));
    const std::string name = stem + (extensions.contains(language) ? extensions.at(language) : "." + id_from(language));
    return {.name = name, .files = {{name, draft.add_bytes(name, element.text)}}};
}

void read_checker(Draft& draft, const Element& item) {
    for (const std::string name : {"interactor", "tpj", "spj"}) {
        const Element& element = item[name];
        if (trimmed(element.text).empty()) {
            continue;
        }
        if (element.attribute("language") == "Text") {
            throw bad_input("questions that are answered in text, not with a program, are not supported");
        }
        Checker checker{.program = program_of(draft, element, name), .interactive = name == "interactor"};
        const bool testlib = draft.add_testlib(checker.program, std::nullopt) || name != "spj";
        checker.convention = testlib ? Convention::testlib : Convention::hustoj;
        if (!draft.definition.checker) {
            draft.definition.checker = std::move(checker);
        } else if (draft.definition.checker->interactive && !draft.definition.second_checker) {
            draft.definition.second_checker = std::move(checker);
        }
    }
    if (!draft.definition.checker) {
        draft.definition.checker_args = {"case_sensitive"};
    }
}

// Authors often put several samples, with labels and remarks, into the one field that FPS has for them.
bool is_bare_data(Draft& draft, const Element& sample) {
    const std::string text =
        lower_case(Entry{*draft.workspace, sample.file, "<sample_input>"}.bytes(limits::text_size));
    return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }) &&
           std::ranges::none_of(std::initializer_list<const char*>{"sample", "example", "input", "<br", "</"},
                                [&](const char* word) { return text.find(word) != std::string::npos; });
}

// HUSTOJ reads a test's weight from its name, as in "big[30]". Empty for a name without one.
std::optional<double> weight_in(const Element& input) {
    const std::string name = input.attribute("name");
    const auto open = name.find('[');
    return open == std::string::npos ? std::nullopt : number_in(name.substr(open + 1, name.find(']', open) - open - 1));
}

// Makes groups of the hidden tests, which are the last ones, where any has a weight.
void weigh_tests(Draft& draft, const std::vector<const Element*>& inputs) {
    constexpr double usual_weight = 10;
    if (std::ranges::none_of(inputs, [](const Element* input) { return weight_in(*input).has_value(); })) {
        return;
    }
    const std::size_t first = draft.tests.size() - inputs.size();
    Subtask all{"tests"};
    double total = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const PackageTest& test = draft.tests[first + i];
        all.cases.push_back(
            {padded(i + 1, inputs.size()), test.input, test.answer, weight_in(*inputs[i]).value_or(usual_weight)});
        total += all.cases.back().points;
    }
    for (Case& test : all.cases) {
        test.points = total > 0 ? test.points * 100 / total : 0;
    }
    draft.tests.resize(first);
    add_subtasks(draft, {all});
}

// The ICPC code of a language whose submissions can be wrapped.
std::optional<std::string> code_of_language(const Element& element) {
    static const std::map<std::string, std::string> codes{
        {"c", "c"}, {"c++", "cpp"}, {"cc", "cpp"}, {"java", "java"}, {"python", "python3"}, {"python3", "python3"}};
    const auto found = codes.find(lower_case(element.attribute("language")));
    return found == codes.end() ? std::nullopt : std::optional{found->second};
}

void read_given_code(Draft& draft, const Element& item) {
    Definition& definition = draft.definition;
    for (const Element& element : item.children) {
        const auto code = trimmed(element.text).empty() ? std::nullopt : code_of_language(element);
        if (code && (element.name == "prepend" || element.name == "append")) {
            (element.name == "prepend" ? definition.prepended : definition.appended)[*code] =
                draft.add_bytes(element.name + "." + *code, element.text);
            draft.leave_out(
                say("Submissions in {0} are completed with the problem's own code, so they are not whole programs.",
                    element.attribute("language")));
        } else if (code && element.name == "template") {
            definition.attachments.merge(program_of(draft, element, "template").files);
        }
    }
}

void read_solutions(Draft& draft, const Element& item) {
    if (item.all("solution").size() + item.all("prepend").size() + item.all("append").size() > limits::list_length) {
        throw bad_input("{0} has more than {1} items", "<solution>", limits::list_length);
    }
    for (const Element* solution : item.all("solution")) {
        if (trimmed(solution->text).empty()) {
            continue;
        }
        // Some sites export the whole program, and others only what a student would send.
        Element whole = *solution;
        const bool has_main = whole.text.find("main") != std::string::npos;
        for (const Element& part : item.children) {
            if (!has_main && (part.name == "prepend" || part.name == "append") &&
                code_of_language(part) == code_of_language(whole) &&
                solution->text.find(trimmed(part.text)) == std::string::npos) {
                whole.text = part.name == "prepend" ? part.text + "\n" + whole.text : whole.text + "\n" + part.text;
            }
        }
        auto& solutions = draft.definition.solutions;
        solutions.push_back({program_of(draft, whole, fmt::format("solution{}", solutions.size() + 1)), "accepted"});
    }
}

void read_pairs(Draft& draft, const Element& item, bool samples) {
    const std::string kind = samples ? "sample" : "test";
    const auto inputs = item.all(kind + "_input");
    const auto outputs = item.all(kind + "_output");
    if (!samples && inputs.size() != outputs.size()) {
        throw bad_input("it has {0} <test_input> but {1} <test_output>", inputs.size(), outputs.size());
    }
    const bool interactive = draft.definition.checker && draft.definition.checker->interactive;
    for (std::size_t i = 0; i < std::min(inputs.size(), outputs.size()); ++i) {
        const std::string name = (samples ? "sample/" : "secret/") + padded(i + 1, inputs.size());
        const auto& input = inputs[i]->file;
        const auto& output = outputs[i]->file;
        if (samples && std::filesystem::is_empty(output)) {
            continue;
        }
        if (samples && (interactive || !is_bare_data(draft, *inputs[i]) || !is_bare_data(draft, *outputs[i]))) {
            draft.definition.examples.push_back(
                {name, draft.add(name + ".in", input), draft.add(name + ".out", output)});
            draft.leave_out(say("The sample is shown but not judged, since it may be more than bare data."));
            continue;
        }
        draft.tests.push_back(
            {{.name = name, .sample = samples, .checker_args = draft.definition.checker_args}, input, output});
    }
}

Package read_item(const Entry& file, const Element& item) {
    const std::string title{trimmed(item["title"].text)};
    // Unrelated files share titles such as "A+B", and an import replaces the problem that has its id.
    Draft draft{file.workspace(), without_extension(file.name()) + "-" + title, "FPS"};
    draft.test_encoding.clear();  // The XML names its own, and is decoded already.
    Definition& definition = draft.definition;
    definition.title = title;
    definition.source = item["source"].text;
    definition.time_limit = time_limit_of(amount_in(item, "time_limit", {{"s", 1}, {"ms", 0.001}}), "<time_limit>");
    definition.memory_limit =
        size_limit_of(amount_in(item, "memory_limit", {{"mb", 1}, {"kb", 1.0 / 1024}}), "<memory_limit>");
    if (!item["test_input"] && !item["test_output"]) {
        throw trimmed(item["remote_oj"].text).empty() ? bad_input("it has no tests")
                                                      : bad_input("it has no tests, and is judged by another site");
    }

    read_checker(draft, item);
    read_pairs(draft, item, true);
    read_pairs(draft, item, false);
    read_statement(draft, item);
    weigh_tests(draft, item.all("test_input"));
    read_given_code(draft, item);
    read_solutions(draft, item);
    return std::move(draft).finish();
}

}  // namespace

bool recognise(const Entry& file) {
    return starts_as(file, "<fps");
}

void read(const Entry& file, const ProblemSink& sink) {
    read_items(file, {"test_input", "test_output", "sample_input", "sample_output", "base64"}, sink,
               {.is_item = [](const Element& element) { return element.name == "item"; },
                .title_of = [](const Element& item) { return item["title"].text; },
                .read = std::bind_front(read_item, file)});
}

std::size_t count(const Entry& file) {
    return occurrences(file, "</item>");
}

}  // namespace gavel::problems::fps
