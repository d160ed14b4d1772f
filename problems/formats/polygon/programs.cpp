// The checker, interactor, validators and solutions of a Polygon package.
#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "problems/formats/graders.hpp"
#include "problems/formats/polygon/parts.hpp"
#include "problems/names.hpp"

namespace gavel::problems::polygon {
namespace {

Program program_of(Draft& draft, const Entry& root, const Element& asset) {
    const Element& source = asset["source"];
    const Entry file = root.get(source.attribute("path"));
    Program program{.name = file.name(), .files = {{file.name(), draft.add(file)}}};
    const std::string type = source.attribute("type");
    if (type == "python.2" || type.starts_with("python.pypy2")) {
        program.language = "python2";
    } else if (type.starts_with("python.pypy3")) {
        program.language = "pypy3";
    }
    return program;
}

// The headers among the resources, testlib.h above all.
Folder shared_headers(Draft& draft, const Entry& root, const Element& problem) {
    Folder headers;
    for (const Element* resource : problem["files"]["resources"].all("file")) {
        const std::string path = resource->attribute("path");
        if (extension_of(path) == ".h" || extension_of(path) == ".hpp") {
            const Entry file = root.get(path);
            headers[file.name()] = draft.add(file);
        }
    }
    return headers;
}

// The resources that are marked for solutions. Polygon compiles their sources with each, and starts in `grader`.
void read_graders(Draft& draft, const Entry& root, const Element& problem) {
    std::vector<Entry> sources;
    std::vector<Entry> others;
    for (const Element* resource : problem["files"]["resources"].all("file")) {
        if (std::ranges::any_of((*resource)["assets"].all("asset"),
                                [](const Element* asset) { return asset->attribute("name") == "solution"; })) {
            const Entry file = root.get(resource->attribute("path"));
            (is_source_name(file.name()) ? sources : others).push_back(file);
        }
    }
    if (!sources.empty()) {
        add_graders(draft, sources, "grader", {"solution", problem.attribute("short-name")});
    }
    add_submission_resources(draft, others);
}

void read_solution(Draft& draft, const Entry& root, const Element& element) {
    static const std::map<std::string, Solution> by_tag{
        {"main", {.folder = "accepted"}},
        {"accepted", {.folder = "accepted"}},
        {"rejected", {.folder = "rejected"}},
        {"wrong-answer", {.folder = "wrong_answer"}},
        {"presentation-error", {.folder = "wrong_answer"}},
        {"time-limit-exceeded", {.folder = "time_limit_exceeded"}},
        {"memory-limit-exceeded", {.folder = "run_time_error", .verdicts = {"MLE"}}},
        {"time-limit-exceeded-or-accepted", {.folder = "mixed", .verdicts = {"AC", "TLE"}}},
        {"time-limit-exceeded-or-memory-limit-exceeded", {.folder = "brute_force", .verdicts = {"TLE", "MLE"}}}};
    const std::string tag = element.attribute("tag");
    if (!by_tag.contains(tag)) {
        draft.leave_out(say("{0} is tagged `{1}`, which names no verdict.", element["source"].attribute("path"), tag));
        return;
    }
    if (const std::string path = element["source"].attribute("path");
        !draft.definition.languages.empty() && !has_grader_for(draft.definition, path)) {
        draft.leave_out(say("{0} is left out: {1}", path, say("its language has no grader")));
        return;
    }
    Solution& solution = draft.definition.solutions.emplace_back(by_tag.at(tag));
    solution.program = program_of(draft, root, element);
    if (tag == "main" && !is_interactive(draft.definition) && draft.definition.included.empty()) {
        draft.definition.solver = solution.program;
    }
}

}  // namespace

void read_programs(Draft& draft, const Entry& root, const Element& problem) {
    Definition& definition = draft.definition;
    const Element& assets = problem["assets"];
    const Folder headers = shared_headers(draft, root, problem);
    const auto tool = [&](const Element& asset) {
        Program program = program_of(draft, root, asset);
        if (extension_of(program.name).starts_with(".c")) {
            program.files.insert(headers.begin(), headers.end());
            if (!headers.contains("testlib.h")) {
                draft.add_testlib(program, root.find("files"));
            }
        }
        return program;
    };

    if (assets["scorer"] || assets["programs"]["scorer"]) {
        throw bad_input("problem.xml: custom scorers are not supported");
    }
    const PointScale scale = problem["judging"].attribute("treat-points-from-checker-as-percent") == "true"
                                 ? PointScale::percent
                                 : PointScale::points;
    if (assets["checker"]) {
        definition.checker = {tool(assets["checker"]), Convention::testlib, false, scale};
    }
    if (assets["interactor"]) {
        definition.second_checker = definition.checker;
        definition.checker = {tool(assets["interactor"]), Convention::testlib, true, scale};
    }
    for (const Element* parent : {&assets, &assets["validators"]}) {
        for (const Element* validator : parent->all("validator")) {
            definition.validators.push_back({tool(*validator), Convention::testlib});
        }
    }
    read_graders(draft, root, problem);
    for (const Element* solution : assets["solutions"].all("solution")) {
        read_solution(draft, root, *solution);
    }
}

}  // namespace gavel::problems::polygon
