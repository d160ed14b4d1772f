#include "judge/service/problems/problem_editing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "judge/model/test_limits.hpp"
#include "judge/service/explain/grammars.hpp"
#include "judge/service/problems/call_tests.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exercise.hpp"
#include "judge/service/problems/naming.hpp"
#include "judge/service/problems/ownership.hpp"
#include "judge/service/problems/prompt_finding.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/revisions.hpp"
#include "judge/service/problems/test_trials.hpp"
#include "judge/service/problems/text_editing.hpp"
#include "judge/service/problems/typed_limits.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/problems.hpp"
#include "problems/comparison_flags.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_title = 200;
constexpr std::chrono::seconds first_time_limit{1};

void check_problem_title(std::string_view title) {
    if (trimmed(title).empty() || !is_plain_line(title, longest_title)) {
        throw bad_input("A title is one line of at most {0} characters.", longest_title);
    }
}

void check_problem_edit(const ProblemEdit& edit) {
    namespace limits = problems::limits;
    if (edit.title) {
        check_problem_title(*edit.title);
    }
    if (edit.time_limit && (edit.time_limit->count() < 1 || *edit.time_limit > limits::time_limit)) {
        throw bad_input("The time limit must be between 0.001 and {0} seconds.", limits::time_limit.count());
    }
    if (edit.memory_limit && (*edit.memory_limit < mib(1) || *edit.memory_limit > limits::memory_limit)) {
        throw bad_input("The memory limit must be between 1 and {0} MB.", limits::memory_limit.in_mib());
    }
    if (edit.difficulty && (*edit.difficulty < 0 || *edit.difficulty > limits::difficulty)) {
        throw bad_input("The difficulty is from 1 to {0}.", limits::difficulty);
    }
}

// The options that would make the edit on the command line.
std::string options_of(const ProblemEdit& edit) {
    std::string options = as_flags(problem_settings(), edit);
    options += edit.statement ? " --statement FILE" : "";
    options += edit.language ? " --language " + *edit.language : "";
    options += edit.editorial ? " --editorial FILE" : "";
    for (const auto& [name, path] : edit.pictures) {
        options += " --picture " + name;
    }
    for (const std::string& name : edit.removed_pictures) {
        options += " --remove-picture " + name;
    }
    options += edit.starters.empty() ? "" : " --starter FILE";
    for (const auto& [name, path] : edit.data_files) {
        options += " --data-file " + name;
    }
    for (const std::string& name : edit.removed_data_files) {
        options += " --remove-data-file " + name;
    }
    for (const auto& [key, bound] : edit.bounds) {
        options += fmt::format(" --bound {}={}", key, bound);
    }
    options += edit.solution ? " --solution FILE" : "";
    return options + (edit.rewrite_answers ? " --rewrite-answers" : "");
}

std::string data_file_name(std::string_view typed, std::string_view stream) {
    constexpr std::size_t longest = 64;
    const std::string_view name = trimmed(typed);
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-'; };
    if (name.size() > longest || name.starts_with('.') || !std::ranges::all_of(name, is_plain)) {
        throw bad_input("{0} cannot be the name of a program's file. Give one such as sum.in, with no folder.", name);
    }
    return std::string{name == stream ? "" : name};
}

void edit_data_files(problems::Definition& definition, const ProblemEdit& edit) {
    definition.input_file = edit.input_file ? data_file_name(*edit.input_file, "stdin") : definition.input_file;
    definition.output_file = edit.output_file ? data_file_name(*edit.output_file, "stdout") : definition.output_file;
    if (definition.input_file.empty() && definition.output_file.empty()) {
        return;
    }
    if (definition.input_file == definition.output_file) {
        throw bad_input("The input and the output need different files.");
    }
    if (is_led_by_checker(definition)) {
        throw bad_input("An interactive problem has no input or output file.");
    }
}

void edit_settings(ProblemState& state, const ProblemEdit& edit) {
    problems::Definition& definition = state.task.definition;
    if (edit.title) {
        set_title(definition, trimmed(*edit.title));
    }
    // A form sends the limits back as it showed them, which must not end those of single tests.
    set_limits(definition, state.task.tests, edit.time_limit == definition.time_limit ? std::nullopt : edit.time_limit,
               edit.memory_limit == definition.memory_limit ? std::nullopt : edit.memory_limit);
    definition.difficulty = edit.difficulty.value_or(definition.difficulty);
    edit_data_files(definition, edit);
    for (const auto& [key, bound] : edit.bounds) {
        definition.input_bounds[key] = bound;
    }
    std::erase_if(definition.input_bounds, [](const auto& bound) { return bound.second.empty(); });
    if (edit.tags) {
        definition.tags = parse_tags(*edit.tags);
    }
    if (edit.compare || edit.tolerance) {
        if (definition.checker) {
            throw bad_input("This problem has a checker, which decides what is right.");
        }
        set_comparison_flags(state, changed_flags(definition.checker_args, edit.compare, edit.tolerance));
    }
}

Hash store_solution(App& app, const Source& source, Time now) {
    const config::Language* language = config::find_language(app.environment.languages, source.language);
    if (language == nullptr || !language->installed) {
        throw bad_input("The language {0} is not installed on this server.", source.language);
    }
    if (trimmed(source.bytes).empty()) {
        throw bad_input("Paste a solution first.");
    }
    if (source.bytes.size() > app.settings.limits.source.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "A solution may have at most {0} KB.",
                             app.settings.limits.source.bytes / kib(1).bytes)};
    }
    return store_bytes(app, source.bytes, now);
}

void put_solver(App& app, ProblemState& state, const std::string& language, const Hash& source) {
    problems::Definition& definition = state.task.definition;
    if (is_led_by_checker(definition)) {
        throw bad_input("The solution of an interactive problem comes with its package.");
    }
    // One that was pasted earlier is a draft of this one. A package's stays among the accepted solutions.
    if (definition.solver) {
        std::erase_if(definition.solutions, [&](const problems::Solution& old) {
            return old.program.files == definition.solver->files && is_edited(old.program.files.begin()->second);
        });
    }
    const std::string name = "solution" + config::extension_of(app.languages, language);
    definition.solver = {
        .name = name, .files = {{name, add_edited_file(state.task, name, source)}}, .language = language};
    put_solution(definition, {.program = *definition.solver, .folder = "accepted"});
    state.solution_times.clear();
    follow_solver(app, state);
}

void check_bounds_are_used(App& app, const Task& edited, const ProblemEdit& edit) {
    for (const auto& [key, bound] : edit.bounds) {
        if (!bound.empty() && !inferred_rules(app, edited).used_bounds.contains(key)) {
            throw bad_input(
                "{0} cannot be the bound {1}. Give a number such as 1000 or 10^9 that leaves room for every test.",
                bound, key);
        }
    }
}

}  // namespace

const SettingTable<ProblemEdit, Problem>& problem_settings() {
    using Form = ProblemEdit;
    using Value = SettingValue;
    static constexpr auto seconds = [](auto time) {
        return fmt::to_string(std::chrono::duration<double>{time}.count());
    };
    static constexpr auto mebibytes = [](ByteSize size) { return std::to_string(size.in_mib()); };
    static constexpr auto listed = [](const auto& items) { return Value{fmt::to_string(fmt::join(items, ", "))}; };
    const auto number = [](auto value) { return fmt::to_string(value); };
    // What is no number is refused as one that is out of range.
    const auto level = [](auto& text) { return parse_number<int>(text).value_or(-1); };
    const auto error = [](auto& text) {
        return trimmed(text).empty() ? 0 : number_in(replaced(text, ",", ".")).value_or(-1);
    };
    // clang-format off
    static const SettingTable<Form, Problem> table{
        {"title", translatable("Title"), &Form::title, "title",
         {"--title", "TEXT", "The title"},
         [](auto&, auto& p) { return Value{p.title}; }},
        {"time_limit", translatable("Time limit in seconds"), {&Form::time_limit, typed_time_limit, seconds},
         "time_limit_ms", {"--time-limit", "SECONDS", "CPU time for each test"},
         [](auto&, auto& p) { return Value{seconds(p.time_limit), p.time_limit.count()}; }},
        {"memory_limit", translatable("Memory limit in MB"), {&Form::memory_limit, typed_memory_limit, mebibytes},
         "memory_limit_mib", {"--memory-limit", "MIB", "Memory for each test"},
         [](auto&, auto& p) { return Value{mebibytes(p.memory_limit), p.memory_limit.in_mib()}; }},
        {"compare", translatable("Compare answers"),
         {&Form::compare, compare_named, [](Compare way) { return name_of(way); }}, "",
         {"--compare", "WAY", "How answers are compared: auto, tokens, case-sensitive, lines or exact"},
         [](auto& app, auto& p) {
             return Value{std::string{name_of(compare_in(task_of(app, p.id)->definition.checker_args))}};
         }},
        {"tolerance", translatable("Tolerance for numbers"), {&Form::tolerance, error, number}, "",
         {"--tolerance", "X", "The absolute or relative error that numbers may have; 0 for none"},
         [](auto& app, auto& p) { return Value{tolerance_in(task_of(app, p.id)->definition.checker_args)}; }},
        {"input_file", translatable("Input file"), &Form::input_file, "",
         {"--input-file", "NAME", "The file that programs read, such as sum.in; empty for stdin"},
         [](auto& app, auto& p) { return Value{task_of(app, p.id)->definition.input_file}; }},
        {"output_file", translatable("Output file"), &Form::output_file, "",
         {"--output-file", "NAME", "The file that programs write; empty for stdout"},
         [](auto& app, auto& p) { return Value{task_of(app, p.id)->definition.output_file}; }},
        {"languages", translatable("Languages"), &Form::languages, "",
         {"--languages", "A,B", "The only ones that may be submitted, such as c,python3; empty for all"},
         [](auto& app, auto& p) { return listed(task_of(app, p.id)->definition.languages); }},
        {"forbidden_words", translatable("Forbidden words"), &Form::forbidden_words, "",
         {"--forbidden-words", "A,B", "What programs may not use outside comments and strings, such as sorted"},
         [](auto& app, auto& p) { return listed(task_of(app, p.id)->definition.forbidden_words); }},
        {"required_words", translatable("Required words"), &Form::required_words, "",
         {"--required-words", "A,B", "What programs must use outside comments and strings, such as for"},
         [](auto& app, auto& p) { return listed(task_of(app, p.id)->definition.required_words); }},
        {"tags", translatable("Tags"), &Form::tags, "tags",
         {"--tags", "A,B", "All of its tags, with commas between them"},
         [](auto&, auto& p) { return Value{fmt::to_string(fmt::join(p.tags, ", ")), Value{p.tags}.json}; }},
        {"difficulty", translatable("Difficulty"), {&Form::difficulty, level, number}, "difficulty",
         {"--difficulty", "N", "From 1, the easiest, to 10; 0 for none"},
         [](auto&, auto& p) {
             return p.difficulty > 0 ? Value{std::to_string(p.difficulty), p.difficulty} : Value{"0", nullptr};
         }},
        {"", "", &Form::hidden, "hidden",
         {"--hidden", "", "Open it only to the entrants of work that holds it",
          "--visible", "Publish it, for anyone to solve"},
         [](auto&, auto& p) { return Value{p.hidden}; }}};
    // clang-format on
    return table;
}

ProblemId create_problem(App& app, const Teacher& admin, std::string_view title, const std::optional<ProblemId>& id) {
    check_problem_title(title);
    const ProblemId wanted = id.value_or(problems::id_from(trimmed(title)));
    check_problem_id(wanted);
    store::Transaction transaction{app.db()};
    ProblemId given = free_problem_id(app, wanted);
    if (id && given != *id) {
        throw Refused{refuse(Refusal::Kind::conflict, "There is already a problem {0}.", *id)};
    }
    ProblemState state;
    state.task.definition.title = trimmed(title);
    state.task.definition.time_limit = first_time_limit;
    state.task.definition.checker_args = problems::auto_comparison();
    store::add_revision(app.db(), given, state,
                        {.made_at = admin.now, .author = author_name(admin), .changes = {say("Created")}});
    store::set_hidden(app.db(), given, true);
    claim_problem(app, admin, given);
    store::record_action(app.db(), admin, "problem create " + given);
    transaction.commit();
    return given;
}

void edit_problem(App& app, const Viewer& admin, const EditableProblem& problem, const ProblemEdit& edit) {
    check_problem_edit(edit);
    const EditedTexts stored = store_texts(app, edit, admin.now);
    const ExerciseFiles exercise_files = store_exercise_files(app, edit, admin.now);
    const Hash solution = edit.solution ? store_solution(app, *edit.solution, admin.now) : Hash{};
    const auto apply = [&](ProblemState& state) {
        edit_settings(state, edit);
        edit_texts(state.task, edit, stored);
        if (edit.solution) {
            put_solver(app, state, edit.solution->language, solution);
        }
        edit_exercise(app, state.task, edit, exercise_files);
    };
    ProblemState edited = state_of(app, problem.id);
    apply(edited);
    check_bounds_are_used(app, edited.task, edit);
    if (edit.solution) {
        edited.task.definition.prompts = find_prompts(app, edited.task);  // The answers may have been typed without.
    }
    const TestTrials trials = edit.solution             ? try_new_solver(app, edited, edit.rewrite_answers, admin.now)
                              : edit.affects_verdicts() ? retry_held_tests(app, edited, admin.now)
                                                        : TestTrials{};
    revise_problem(app, admin, problem, "problem edit " + problem.id + options_of(edit), [&](ProblemState& next) {
        apply(next);
        take_trials(next, trials);
        if (edit.hidden == false && next.task.tests.empty()) {
            throw Refused{
                refuse(Refusal::Kind::conflict, "A problem needs a test with an answer before students can see it.")};
        }
        if (edit.hidden) {
            store::set_hidden(app.db(), problem.id, *edit.hidden);
        }
    });
}

}  // namespace gavel::service
