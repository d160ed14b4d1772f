// The problem commands that change one: edit, solution, history, revert and delete.
#include <boost/json/array.hpp>

#include <algorithm>
#include <limits>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/commands/setting_flags.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/model/dates.hpp"
#include "judge/service/problems/deleting.hpp"
#include "judge/service/problems/problem_editing.hpp"
#include "judge/service/problems/reference.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "problems/entry.hpp"
#include "problems/limits.hpp"
#include "problems/markdown/markdown.hpp"

namespace gavel::cli {
namespace {

std::vector<Parameter> problem_edit_parameters() {
    using enum Parameter::Kind;
    auto parameters = with_settings({problem_parameter}, service::problem_settings());
    parameters.insert(
        parameters.end(),
        {{"--statement", optional, "A Markdown file, or - for stdin; an empty one removes it", "FILE"},
         {"--language", optional, "The statement's, such as en or zh-CN (default: that of the first)", "CODE"},
         {"--editorial", optional, "A Markdown file that explains the solution; an empty one removes it", "FILE"},
         {"--encoding", optional, "Of a statement or an editorial that is not UTF-8, such as GBK", "NAME"},
         {"--picture", list, "Pictures that the statement uses by their file names", "FILE"},
         {"--remove-picture", list, "Pictures to remove", "NAME"},
         {"--starter", list, "Starter code, in the language of each file's extension; an empty one removes it", "FILE"},
         {"--data-file", list, "Files that programs can open by their names", "FILE"},
         {"--remove-data-file", list, "Data files to remove", "NAME"}});
    return parameters;
}

service::ProblemEdit problem_edit_argument(Invocation& call, const std::filesystem::path& copies) {
    auto edit = given_settings(call, service::problem_settings());
    edit.language = call.option("--language");
    edit.removed_pictures = call.list("--remove-picture");
    const auto text_of = [&](const std::string& file) {
        return problems::clean_text(file_bytes(file, problems::limits::text_size), file,
                                    call.option("--encoding").value_or(""));
    };
    if (const auto file = call.option("--statement")) {
        edit.statement = text_of(*file);
    }
    if (const auto file = call.option("--editorial")) {
        edit.editorial = text_of(*file);
    }
    for (const std::string& file : call.list("--picture")) {
        const auto copy = copies / std::to_string(edit.pictures.size());
        edit.pictures.emplace(std::filesystem::path{file}.filename(),
                              file_argument(file, copy, problems::limits::text_size));
    }
    for (const std::string& file : call.list("--starter")) {
        const config::Language* language = config::language_of_file(call.app().languages, file);
        if (language == nullptr) {
            throw bad_input("The name {} tells no language.", file);
        }
        edit.starters[language->id] = text_of(file);
    }
    for (const std::string& file : call.list("--data-file")) {
        const auto copy = copies / fmt::format("data-{}", edit.data_files.size());
        edit.data_files.emplace(std::filesystem::path{file}.filename(),
                                file_argument(file, copy, problems::limits::data_files_size));
    }
    edit.removed_data_files = call.list("--remove-data-file");
    return edit;
}

void print_rejudge_hint(const Problem& problem) {
    print_note("Earlier verdicts stand. To judge them again: gavel rejudge --problem " + problem.id);
}

Exit problem_edit(Invocation& call) {
    if (call.flag("--language") && !call.flag("--statement")) {
        throw bad_input("--language goes with --statement.");
    }
    if (std::ranges::none_of(problem_edit_parameters(), [&](const Parameter& option) {
            return option.name.starts_with("--") && call.flag(option.name);
        })) {
        throw bad_input("Say what to change; 'gavel problem edit --help' lists the options.");
    }
    const TemporaryDirectory copies;
    service::ProblemEdit edit = problem_edit_argument(call, copies.path());
    const auto problem = problem_argument(call);
    const auto titled = edit.statement ? problems::split_title(*edit.statement) : std::nullopt;
    if (titled && titled->title == edit.title.value_or(problem.title) && !titled->body.empty()) {
        edit.statement = std::string{titled->body};
    }
    service::edit_problem(call.app(), the_judge(), problem, edit);
    print_note(fmt::format("Changed {}.", problem.id));
    if (edit.affects_verdicts()) {
        print_rejudge_hint(problem);
    }
    return Exit::success;
}

Exit problem_solution(Invocation& call) {
    const auto problem = problem_argument(call);
    const config::Language* of_file = config::language_of_file(call.app().languages, call.text("FILE"));
    if (of_file == nullptr && !call.flag("--language")) {
        throw bad_input("The name {} tells no language. Give one with --language.", call.text("FILE"));
    }
    const Source source{call.flag("--language") ? call.text("--language") : of_file->id,
                        file_bytes(call.text("FILE"), call.settings().limits.source)};
    service::edit_problem(call.app(), the_judge(), problem,
                          {.solution = source, .rewrite_answers = call.flag("--rewrite-answers")});
    print_note(fmt::format("It is the reference solution of {}.", problem.id));
    if (const auto advice = service::time_advice(service::state_of(call.app(), problem.id))) {
        print_note(fmt::format("It needs {} ms, which suggests a time limit of {} ms. The limit is {} ms.",
                               advice->needed.count(), advice->limit.count(), problem.time_limit.count()));
    }
    return Exit::success;
}

void print_revision(Invocation& call, const Revision& revision) {
    fmt::print("Revision {}, {}, by {}\n", number(revision.number),
               dates::format_time(revision.made_at, call.settings().time_zone),
               revision.author.value_or("the command line"));
    for (const Message& change : revision.changes) {
        print_sentence("  ", change.english());
    }
}

boost::json::object revision_json(const Revision& revision) {
    return {{"revision", number(revision.number)},
            {"time", dates::format_iso(revision.made_at)},
            {"author", revision.author ? boost::json::value(*revision.author) : nullptr},
            {"changes", sentences_json(revision.changes)}};
}

Exit problem_history(Invocation& call) {
    boost::json::array items;
    for (const Revision& revision :
         service::revisions_of(call.app(), problem_argument(call), std::numeric_limits<int>::max())) {
        call.json() ? items.push_back(revision_json(revision)) : print_revision(call, revision);
    }
    if (call.json()) {
        print_json(items);
    }
    return Exit::success;
}

Exit problem_revert(Invocation& call) {
    const auto problem = problem_argument(call);
    const auto to = call.integer("--to", 1, std::numeric_limits<int>::max());
    const Revision made = service::revert_problem(call.app(), the_judge(), problem,
                                                  to ? std::optional{RevisionNumber{*to}} : std::nullopt);
    call.json() ? print_json(revision_json(made)) : print_revision(call, made);
    print_rejudge_hint(problem);
    return Exit::success;
}

Exit problem_delete(Invocation& call) {
    const auto problem = problem_argument(call);
    const service::ProblemUse use = service::use_of(call.app(), problem);
    try {
        service::delete_problem(call.app(), the_judge(), problem, call.flag("--force"));
    } catch (const Refused& error) {
        throw bad_input("{} With --force, its submissions are deleted too.", error.refusal);
    }
    print_note(fmt::format("Deleted {} with {}.", problem.id, counted(use.submissions, "submission")));
    return Exit::success;
}

}  // namespace

std::vector<Command> problem_editing_commands() {
    using enum Parameter::Kind;
    return {
        {"problem edit", "Change a problem's title, limits, comparison, tags, visibility or texts",
         problem_edit_parameters(), "problem edit PROBLEM --time-limit 2 --statement statement.md", problem_edit},
        {"problem solution",
         "Give a problem its reference solution, which answers new tests",
         {problem_parameter,
          {"FILE", required, "The source file"},
          language_parameter,
          {"--rewrite-answers", flag, "Replace every answer with what it prints"}},
         "problem solution PROBLEM solution.cpp",
         problem_solution},
        {"problem history",
         "List a problem's revisions, newest first",
         {problem_parameter},
         "problem history PROBLEM",
         problem_history},
        {"problem revert",
         "Go back one revision; again, one further",
         {problem_parameter, {"--to", optional, "Go to this revision instead, as 'problem history' numbers it", "N"}},
         "problem revert PROBLEM",
         problem_revert},
        {"problem delete",
         "Delete a problem with all its revisions",
         {problem_parameter, {"--force", flag, "Even if contests use it; its submissions are deleted too"}},
         "problem delete PROBLEM",
         problem_delete},
    };
}

}  // namespace gavel::cli
