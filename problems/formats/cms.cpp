#include <algorithm>
#include <map>

#include "problems/formats/foreign.hpp"
#include "problems/formats/graders.hpp"
#include "problems/formats/judges.hpp"
#include "problems/testlib.hpp"

namespace gavel::problems::cms {
namespace {

// The subtasks' points, each with the number of its tests.
using Parts = std::vector<std::pair<double, std::size_t>>;

void read_statements(Foreign& package, const Setting& task) {
    const std::string primary = task["primary_language"].text();
    const std::string folder = package.root.find("testo") ? "testo" : "statement";
    std::map<std::string, Entry> chosen;
    for (const char* extension : {".pdf", ".md", ".tex"}) {
        for (const Entry& file : package.root.children_of(folder)) {
            const std::string stem = without_extension(file.name());
            const std::string language = stem == folder ? primary : language_code(stem).value_or("-");
            if (extension_of(file.name()) == extension && language != "-") {
                chosen.emplace(language, file);
            }
        }
    }
    if (chosen.size() > 1) {
        chosen.erase("");
    }
    for (const auto& [language, file] : chosen) {
        const std::string usual = folder == "testo" ? "it" : language_of(package.draft.definition.title);
        package.draft.add_statement(file, language.empty() ? usual : language, "");
    }
    for (const Entry& file : package.root.children_of(folder)) {
        if (!file.is_folder() && is_picture_name(file.name())) {
            package.draft.definition.statement_files[file.name()] = package.draft.add(file);
        }
    }
    if (const auto attachments = package.root.find("att"); attachments && attachments->is_folder()) {
        package.draft.definition.attachments = package.draft.add_folder(*attachments);
    }
}

Checker checker_from(Foreign& package, const Entry& file, const Entry& folder) {
    Checker checker{package.draft.add_program(file), Convention::cms};
    const std::string source = file.bytes(limits::text_size);
    // Only a copy that comes with the task can be the one that was changed for CMS, which asks for this macro.
    const auto own = folder.find("testlib.h");
    if (package.draft.add_testlib(checker.program, folder) && source.find("#define CMS") == std::string::npos) {
        if (own && (!is_stock_testlib_file(own->file()) ||
                    own->bytes(limits::text_size).find("#ifdef CMS") != std::string::npos)) {
            checker.program.rules.macros = {"CMS"};
        } else if (source.find("registerTestlibCmd") != std::string::npos) {
            checker = {checker.program, Convention::testlib, false, PointScale::fraction};
        }
    }
    std::vector<Entry> beside = folder.children();
    std::erase_if(beside, [](const Entry& other) {
        return !is_source_name(other.name()) && !extension_of(other.name()).starts_with(".h");
    });
    package.add_resources(checker.program, beside);
    return checker;
}

// The program in `folder` that CMS would run as `name`.
std::optional<Checker> tool_named(Foreign& package, const char* folder, const std::string& name) {
    std::optional<Entry> built;
    for (const Entry& file : package.root.children_of(folder)) {
        const std::string stem = without_extension(file.name());
        if (stem == "controller") {
            throw unsupported(file.where());
        }
        if (stem == name && is_source_name(file.name())) {
            return checker_from(package, file, package.root.get(folder));
        }
        built = stem == name ? file : built;
    }
    if (!built) {
        return std::nullopt;
    }
    const std::string start = first_bytes(built->file());
    if (!start.starts_with("#!") || start.find("python") > start.find('\n')) {
        throw bad_input("{0} is a built program: put its source beside it", built->where());
    }
    return Checker{{name + ".py", {{name + ".py", package.draft.add(*built)}}}, Convention::cms};
}

bool takes_fifo_arguments(const Foreign& package, const Setting& user_io) {
    if (user_io && user_io.text() != "fifo_io" && user_io.text() != "std_io") {
        throw unsupported(user_io.where() + " " + user_io.text());
    }
    const auto is_stub = [](const Entry& file) { return without_extension(file.name()) == "stub"; };
    return user_io ? user_io.text() == "fifo_io" : std::ranges::any_of(package.root.children_of("sol"), is_stub);
}

void read_checker(Foreign& package, const Setting& task) {
    Definition& definition = package.draft.definition;
    for (const auto& [folder, name] : {std::pair{"check", "checker"}, {"cor", "correttore"}}) {
        if (const auto manager = tool_named(package, folder, "manager")) {
            definition.checker =
                manager_of(manager->program, task["num_processes"], takes_fifo_arguments(package, task["user_io"]));
            package.draft.use_files("", "");
            return;
        }
        definition.checker = definition.checker ? definition.checker : tool_named(package, folder, name);
    }
    if (!definition.checker) {
        definition.checker_args = word_comparison;
    }
}

void read_solutions(Foreign& package, const std::string& task_name) {
    Definition& definition = package.draft.definition;
    const std::string grader = is_interactive(definition) ? "stub" : "grader";
    std::vector<Entry> libraries;  // Pascal's headers.
    std::vector<Entry> graders;
    std::vector<Entry> headers;
    std::vector<Entry> solutions;
    for (const Entry& file : package.root.children_of("sol")) {
        const std::string stem = without_extension(file.name());
        if (extension_of(file.name()).starts_with(".h")) {
            headers.push_back(file);
        } else if (file.name().ends_with("lib.pas")) {
            libraries.push_back(file);
        } else if (stem == grader && file.name() != stem) {
            graders.push_back(file);
        } else if (is_source_name(file.name()) && !stem.starts_with("template") && stem != "grader") {
            solutions.push_back(file);
        }
    }
    if (!graders.empty()) {
        graders.insert(graders.end(), libraries.begin(), libraries.end());
        package.take_grader(graders, grader, {task_name});
        package.take_submission_resources(headers);
    }
    for (const Entry& file : solutions) {
        const std::string stem = without_extension(file.name());
        const std::string extension = extension_of(file.name());
        if (!definition.included.empty() && !has_grader_for(definition, file.name())) {
            continue;
        }
        // The others are there to earn part of the points, and nothing says how much.
        const bool full = stem == "solution" || stem == "soluzione" || stem == "sol";
        definition.solutions.push_back({package.draft.add_program(file), full ? "accepted" : "other"});
        if (full && !is_interactive(definition) &&
            (extension == ".cpp" || (!definition.solver && (extension == ".c" || extension == ".py")))) {
            definition.solver = definition.solutions.back().program;
        }
    }
}

// gen/GEN has a line for each test, and opens a subtask with "#ST: points". Tests before any have -1 for points.
Parts parts_in(const Entry& file) {
    Parts parts;
    const std::string text = file.text(limits::settings_size);
    for (std::string_view lines = text; !lines.empty();) {
        std::string_view comment = take_until(lines, "\n");
        const bool generated = !trimmed(take_until(comment, "#")).empty();
        comment = trimmed(comment);
        if (comment.starts_with("ST:")) {
            const auto points = number_in(comment.substr(3));
            if (!points || *points < 0) {
                throw bad_input("{0} must be a number, not `{1}`", file.where() + ": ST", comment.substr(3, 80));
            }
            parts.emplace_back(*points, 0);
        } else if (generated || comment.starts_with("COPY:")) {
            ++(parts.empty() ? parts.emplace_back(-1, 0) : parts.back()).second;
        }
    }
    return parts;
}

Case read_case(Foreign& package, std::size_t number) {
    const std::string input = fmt::format("input/input{}.txt", number);
    const std::string output = fmt::format("output/output{}.txt", number);
    if (!package.root.find(input)) {
        throw bad_input("{0} is missing: build the task first, with cmsMake or task-maker", input);
    }
    Case test{.name = fmt::format("{:03}", number),
              .input = package.take(input).file(),
              .output_name = package.draft.definition.output_only ? fmt::format("output_{:03}.txt", number) : ""};
    if (package.root.find(output)) {
        test.answer = package.take(output).file();
    } else if (is_interactive(package.draft.definition)) {
        test.answer = package.root.workspace().stage("");  // A manager reads none.
    }
    return test;
}

void read_tests(Foreign& package, const Setting& task) {
    const Setting parameters = task["score_type_parameters"];
    const bool declared = task["score_type"] && parameters && task["n_input"];
    std::string type = declared ? task["score_type"].text() : "GroupMin";
    const auto count_in = [](const Setting& setting) {
        return static_cast<std::size_t>(std::clamp<double>(setting.number().value_or(0), 0, limits::tests + 1));
    };
    Parts parts;
    if (type == "GroupMin" || type == "GroupMul") {
        for (const Setting& part : declared ? parameters.items() : std::vector<Setting>{}) {
            const auto pair = part.items();
            if (pair.size() < 2 || pair[1].is_list() || pair[1].is_quoted() || !number_in(pair[1].text())) {
                throw bad_input("{0}: only pairs of points and a number of tests are supported", part.where());
            }
            parts.emplace_back(pair[0].number().value_or(0), count_in(pair[1]));
        }
    } else if (type != "Sum") {
        throw unsupported(task["score_type"].where() + " " + type);
    }
    if (const auto file = package.root.find("gen/GEN"); file && !declared) {
        parts = parts_in(*file);
    }
    if (parts.empty()) {
        parts.emplace_back(-1, task["n_input"] ? count_in(task["n_input"]) : package.root.children_of("input").size());
    }
    std::vector<Subtask> subtasks;
    for (std::size_t number = 0; const auto& [points, count] : parts) {
        Subtask& subtask = subtasks.emplace_back(
            points < 0 ? Subtask{"tests"}
                       : Subtask{fmt::format("subtask{}", subtasks.size() + 1),
                                 type == "GroupMul" ? Aggregation::product : Aggregation::min, points});
        while (subtask.cases.size() < count) {
            subtask.cases.push_back(read_case(package, number++));
            subtask.cases.back().points = type == "Sum" ? parameters.number().value_or(0)
                                          : parts.size() > 1
                                              ? 0
                                              : task["total_value"].number().value_or(100) / static_cast<double>(count);
        }
    }
    add_subtasks(package.draft, subtasks);
}

}  // namespace

bool recognise(const Entry& folder) {
    const auto file = folder.find("task.yaml");
    return file && has_any_key(*file, {"time_limit", "timeout", "n_input", "nome_breve", "output_only", "infile"});
}

Package read(const Entry& folder) {
    Foreign package{folder, folder, "CMS"};
    const Setting task = Setting::read(package.take("task.yaml"));
    if (!task["output_only_testcases"].text().empty()) {
        throw unsupported(task["output_only_testcases"].where());
    }
    Definition& definition = package.draft.definition;
    definition.output_only = task["output_only"].is_true();
    const Setting name = task["name"].or_else(task["nome_breve"]);
    if (name) {
        package.draft.id = id_from(name.text());
    }
    definition.title = task["title"].or_else(task["nome"]).text();
    if (const Setting time = task["time_limit"].or_else(task["timeout"])) {
        definition.time_limit = time_limit_of(*time.number(), time.where());
    }
    if (const Setting memory = task["memory_limit"].or_else(task["memlimit"])) {
        definition.memory_limit = size_limit_of(*memory.number(), memory.where());
    }
    package.draft.use_files(task.has("infile") ? task["infile"].text() : "input.txt",
                            task.has("outfile") ? task["outfile"].text() : "output.txt");
    if (task["score_mode"]) {
        package.draft.leave_out(say("{0} has no effect here.", task["score_mode"].where()));
    }
    definition.submission_rules.macros = {"EVAL"};
    read_statements(package, task);
    read_checker(package, task);
    read_solutions(package, name ? name.text() : folder.name());
    read_tests(package, task);

    // The rest of these folders is what builds the task.
    std::erase_if(package.rest, [](const auto& file) {
        return std::ranges::any_of(std::array{"statement/", "testo/", "att/", "check/", "cor/", "gen/", "sol/"},
                                   [&](const char* prefix) { return file.first.starts_with(prefix); });
    });
    return std::move(package).finish();
}

}  // namespace gavel::problems::cms
