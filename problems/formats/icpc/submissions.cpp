// The example submissions, and what submissions.yaml and DOMjudge's comments expect of them.
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "problems/formats/icpc/context.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

// "a.{py,cpp}" gives "a.py" and "a.cpp".
std::vector<std::string> expand_braces(const std::string& pattern) {
    std::vector<std::string> done;
    std::vector<std::string> waiting{pattern};
    while (!waiting.empty()) {
        const std::string next = std::move(waiting.back());
        waiting.pop_back();
        const auto close = next.find('}');
        const auto open = close == std::string::npos ? close : next.rfind('{', close);
        if (open == std::string::npos) {
            done.push_back(next);
            continue;
        }
        for (auto start = open + 1; start <= close;) {
            const auto end = std::min(next.find(',', start), close);
            waiting.push_back(next.substr(0, open) + next.substr(start, end - start) + next.substr(close + 1));
            start = end + 1;
        }
        if (done.size() + waiting.size() > limits::list_length) {
            throw bad_input("submissions.yaml: {0} stands for more than {1} patterns", pattern, limits::list_length);
        }
    }
    return done;
}

// The verdict of a whole submission is that of its first failing test.
std::vector<std::string> verdicts_allowed_by(const Setting& rule) {
    const std::vector<std::string> required = rule["required"].words();
    std::vector<std::string> verdicts = rule["permitted"].or_else(rule["required"]).words();
    if (!required.empty() && std::ranges::find(required, "AC") == required.end()) {
        std::erase(verdicts, "AC");
    }
    return verdicts;
}

void apply_rule(const Setting& rule, Solution& solution) {
    if (rule["language"]) {
        solution.program.language = rule["language"].text();
    }
    if (rule["entrypoint"]) {
        solution.program.entry_point = rule["entrypoint"].text();
    }
    if (const Setting use = rule["use_for_time_limit"]; use && use.text() != "lower") {
        solution.sets_time_limit = solution.sets_time_limit && use.text() != "upper" && use.is_true();
    }
    if (rule["permitted"] || rule["required"]) {
        solution.verdicts = verdicts_allowed_by(rule);
    }
}

// From a comment such as "@EXPECTED_RESULTS@: CORRECT, TIMELIMIT".
std::vector<std::string> verdicts_in_comment(const Entry& source) {
    static const std::map<std::string, std::string> names{
        {"correct", "AC"},        {"accepted", "AC"},      {"wrong-answer", "WA"},         {"no-output", "WA"},
        {"timelimit", "TLE"},     {"run-error", "RTE"},    {"time-limit-exceeded", "TLE"}, {"run-time-error", "RTE"},
        {"compiler-error", "CE"}, {"output-limit", "OLE"}, {"memory-limit", "MLE"}};
    constexpr std::string_view mark = "@EXPECTED_RESULTS@:";
    std::vector<std::string> verdicts;
    const std::string text = first_bytes(source.file());
    const auto at = text.find(mark);
    const std::string line = at == std::string::npos
                                 ? ""
                                 : lower_case(text.substr(at, std::min(text.find('\n', at) - at, limits::list_length)));
    for (const std::string& word : words_of(replaced(replaced(replaced(line, ":", " "), ",", " "), "_", "-"))) {
        if (names.contains(word)) {
            verdicts.push_back(names.at(word));
        }
    }
    return verdicts;
}

}  // namespace

void read_submissions(Context& context) {
    std::vector<std::pair<std::string, Setting>> rules;
    for (const auto& [pattern, rule] : context.settings(context.root.find("submissions/submissions.yaml")).entries()) {
        for (const std::string& glob : expand_braces(pattern)) {
            rules.emplace_back(glob, rule);
        }
        if (rules.size() > limits::value_length) {
            throw bad_input("submissions.yaml has more than {0} patterns", limits::value_length);
        }
    }
    for (const Entry& folder : context.root.children_of("submissions")) {
        for (const Entry& entry : folder.is_folder() ? folder.children() : std::vector<Entry>{}) {
            if (entry.files().empty()) {
                continue;
            }
            Solution solution{.program = context.add_program(entry), .folder = folder.name()};
            if (!entry.is_folder()) {
                solution.verdicts = verdicts_in_comment(entry);
            }
            const std::string path = folder.name() + "/" + entry.name();
            bool opted_in = false;
            for (const auto& [glob, rule] : rules) {
                if (::fnmatch(glob.c_str(), path.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0) {
                    apply_rule(rule, solution);
                    opted_in = opted_in || rule["use_for_time_limit"].text() == "lower";
                }
            }
            solution.sets_time_limit = solution.sets_time_limit || opted_in;
            if (opted_in && folder.name() != "accepted" && !context.draft.definition.time_limit) {
                context.draft.leave_out(
                    say("{0} does not set the time limit: here, only accepted solutions do.", entry.where()));
            }
            if (const Setting verdicts = context.extras["verdicts"][path]) {
                solution.verdicts = verdicts.words();
            }
            context.draft.definition.solutions.push_back(std::move(solution));
        }
    }
}

}  // namespace gavel::problems::icpc
