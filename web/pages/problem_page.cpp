#include "web/pages/problem_page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/model/main_file.hpp"
#include "judge/service/accounts/drafts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/exercise.hpp"
#include "judge/service/submissions/kept_outputs.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/service/submissions/sent_source.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "support/strings.hpp"
#include "web/contests/frame.hpp"
#include "web/core/page.hpp"
#include "web/http/syntax.hpp"
#include "web/pages/outputs.hpp"
#include "web/pages/statement.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

constexpr std::string_view file_field_prefix = "file:";  // Followed by the file's name, in percent encoding.

using OfferedLanguages = std::vector<const config::Language*>;

OfferedLanguages offered_languages(const Context& ctx, const Task& task,
                                   const std::optional<ProblemInContest>& within) {
    const bool work_decides = within && (within->competing || within->contest.is_homework());
    OfferedLanguages offered;
    for (const auto& language : ctx.app.languages) {
        if (language.installed && allows_language(task.definition, language.icpc_code) &&
            (!work_decides || within->contest.allows_language(language.id))) {
            offered.push_back(&language);
        }
    }
    return offered;
}

// That of the text in the editor, or else one with starter code. Among equals, the one that she last used.
std::string opening_language(const Context& ctx, const Task& task, const OfferedLanguages& offered,
                             const std::string& of_text) {
    const std::string usual = service::usual_language(ctx.app, ctx.viewer);
    const auto best = std::ranges::max_element(offered, {}, [&](const config::Language* language) {
        return std::tuple{language->id == of_text, task.definition.starters.contains(language->icpc_code),
                          language->id == usual};
    });
    return best == offered.end() ? "" : (*best)->id;
}

List language_options(const Context& ctx, const Task& task, const OfferedLanguages& offered,
                      const std::string& chosen) {
    List options;
    for (const config::Language* language : offered) {
        auto option = option_data(language->id, language->name, chosen);
        option["mode"] = language->editor_mode;
        option["extensions"] = fmt::to_string(fmt::join(language->extensions, " "));
        option["starter"] = service::starter_code(ctx.app, task, language->id);
        options.push_back(std::move(option));
    }
    return options;
}

List other_file_boxes(const SourceFiles& files) {
    List boxes;
    for (const auto& [name, text] : files) {
        boxes.push_back(Data{
            {"name", name}, {"field", std::string{file_field_prefix} + http::percent_encode(name)}, {"text", text}});
    }
    return boxes;
}

// For the partial problems/outputs_form; null for a task that takes programs.
boost::json::value outputs_form_data(const Context& ctx, const ProblemId& problem,
                                     const std::optional<ProblemInContest>& within) {
    const auto task = service::task_of(ctx.app, problem);
    if (!task->definition.output_only) {
        return nullptr;
    }
    const auto contest = within ? std::optional{within->contest.id} : std::nullopt;
    Data data = outputs_data(problem, *task, service::kept_outputs(ctx.app, ctx.viewer, problem, contest).groups());
    data["max_request"] = size_text(ctx.app.settings.limits.request);
    data["max_outputs"] = size_text(ctx.app.settings.limits.outputs);
    return data;
}

Data editor_data(const Context& ctx, const Task& task, const ProblemForm& form,
                 const std::optional<ProblemInContest>& within) {
    const auto& draft = form.draft;
    const auto& limits = ctx.app.settings.limits;
    const OfferedLanguages offered = offered_languages(ctx, task, within);
    const std::string language = opening_language(ctx, task, offered, draft.language);
    const std::string starter = trimmed(draft.source).empty() ? service::starter_code(ctx.app, task, language) : "";
    const bool for_shown_work = within && service::must_name_work(ctx.app, ctx.viewer, draft.problem);
    return {{"languages", language_options(ctx, task, offered, language)},
            {"has_languages", !offered.empty()},
            {"source", starter.empty() ? draft.source : starter},
            {"opens_with_starter", !starter.empty()},
            {"main_file", form.main_file},
            {"other_files", other_file_boxes(form.other_files)},
            {"outputs", outputs_form_data(ctx, draft.problem, within)},
            {"contest", draft.contest.value_or(for_shown_work ? within->contest.id : ContestId{})},
            {"from", form.from ? number(*form.from) : 0},
            {"input", form.input},
            {"error", form.error},
            {"run_html", form.run_html},
            {"max_request_bytes", limits.request.bytes},
            {"max_source", size_text(limits.source)}};
}

// A text box changes line ends, and the page has already replaced what is not text.
std::string as_shown_in_a_box(std::string_view source) {
    auto html = boost::replace_all_copy(escape_html(source), "\r\n", "\n");
    std::ranges::replace(html, '\r', '\n');
    return html;
}

void restore_if_unedited(std::string& typed, const std::string& original) {
    if (as_shown_in_a_box(original) == escape_html(typed)) {
        typed = original;
    }
}

// The menu always shows some language, so files that are plainly of another kind overrule it.
bool overrules_menu(const Context& ctx, const service::Draft& draft) {
    const auto* chosen = config::find_language(ctx.app.languages, draft.language);
    if (chosen == nullptr) {
        return false;
    }
    const auto fits = [&](const auto& file) {
        return std::ranges::count(chosen->extensions, extension_of(file.first)) > 0;
    };
    if (draft.files.size() == 1) {
        const std::string extension = extension_of(draft.files.begin()->first);
        return !fits(*draft.files.begin()) && !extension.empty() && extension != ".txt";
    }
    // A program may come with a script in the menu's language, such as one that makes its tests.
    const auto main = unless_refused(
        [&] { return service::main_file_in(ctx.app.settings, ctx.app.languages, draft.files, draft.problem); });
    return main ? !is_in_language(*main, *chosen) : std::ranges::none_of(draft.files, fits);
}

// The service would refuse it too, but by the ids that commands and the API take.
void check_kind_is_known(const Context& ctx, const SourceFiles& files) {
    const std::string& name = files.begin()->first;
    if (files.size() > 1 || config::language_of_file(ctx.app.languages, name) != nullptr) {
        return;
    }
    std::vector<std::string_view> offered;
    for (const config::Language& language : ctx.app.languages) {
        if (language.installed) {
            offered.push_back(language.name);
        }
    }
    throw bad_input("The name {0} tells no language. Choose one of: {1}.", name,
                    fmt::to_string(fmt::join(offered, ", ")));
}

}  // namespace

http::Response problem_page(Context& ctx, const ProblemForm& form) {
    const auto problem = service::find_problem(ctx.app, ctx.viewer, form.draft.problem);
    const auto task = service::task_of(ctx.app, problem.id);
    const auto submissions = http::with_query("/submissions", {{"problem", problem.id},
                                                               {"contest", form.draft.contest.value_or("")},
                                                               {"user", ctx.viewer.user ? ctx.user().name : ""}});
    const auto within = contest_around(ctx, problem.id, form.draft.contest);
    return render_page(ctx,
                       {.name = "problems/show",
                        .title = title_of(problem, ctx.locale),
                        .section = !within                         ? "problems"
                                   : within->contest.is_homework() ? "classes"
                                                                   : "contests",
                        .scripts = {"statement", "editor", "explain"},
                        .wide = ctx.viewer.user.has_value(),
                        .banner = within ? contest_strip(ctx, within->contest.id, problem.id) : "",
                        .problem = problem.id},
                       {{"problem", statement_data(ctx, problem, *task, form.statement)},
                        {"editor", editor_data(ctx, *task, form, within)},
                        {"label", within ? within->label : ""},
                        {"in_course", within && within->contest.kind != contest::Kind::contest},
                        {"submissions", submissions},
                        {"login_query", http::with_query("", {{"next", ctx.here}})}});
}

ProblemForm posted_problem_form(const Context& ctx, const http::Request& request) {
    ProblemForm form{.draft = service::Draft{.problem = request.param("id"),
                                             .source = request.text_area("source"),
                                             .language = request.field("language"),
                                             .once = request.field("once")},
                     .input = request.text_area("input")};
    auto& draft = form.draft;
    if (const auto& contest = request.field("contest"); !contest.empty()) {
        draft.contest = contest;
    }
    form.main_file = request.field("main_file");
    for (const auto& [field, text] : request.form) {
        if (field.starts_with(file_field_prefix)) {
            form.other_files[percent_decode(field.substr(file_field_prefix.size()))] = replaced(text, "\r", "");
        }
    }
    if (const auto from = parse_number<std::int64_t>(request.field("from"))) {
        form.from = SubmissionId{*from};
        if (const auto original =
                unless_refused([&] { return service::submitted_files(ctx.app, ctx.viewer, *form.from); })) {
            restore_if_unedited(draft.source, original->bytes);
            for (auto& [name, text] : form.other_files) {
                restore_if_unedited(text, original->file(name));
            }
        }
    }
    return form;
}

service::Draft draft_to_send(const Context& ctx, const http::Request& request, const ProblemForm& form) {
    service::Draft draft = form.draft;
    std::vector<SentFile> sent;
    sent.reserve(request.uploads.size());
    for (const http::Upload& upload : request.uploads) {
        sent.push_back({upload.filename, upload.bytes});
    }
    if (!sent.empty()) {
        draft.source.clear();
        draft.files = service::unpack_sent(ctx.app.settings, sent);
        if (overrules_menu(ctx, draft)) {
            check_kind_is_known(ctx, draft.files);
            draft.language.clear();
        }
    } else if (!form.main_file.empty()) {
        sent.push_back({form.main_file, draft.source});
        for (const auto& [name, text] : form.other_files) {
            sent.push_back({name, text});
        }
        draft.files = service::unpack_sent(ctx.app.settings, sent);
        draft.entry_point = form.main_file;
    }
    return draft;
}

}  // namespace gavel::web
