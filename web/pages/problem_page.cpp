#include "web/pages/problem_page.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "judge/service/accounts/drafts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/service/submissions/submissions.hpp"
#include "web/contests/frame.hpp"
#include "web/core/page.hpp"
#include "web/http/syntax.hpp"
#include "web/pages/statement.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

List language_options(const Context& ctx, const std::string& chosen, const std::optional<ProblemInContest>& within) {
    List options;
    for (const auto& language : ctx.app.languages) {
        if (language.installed && (!within || !within->competing || within->contest.allows_language(language.id))) {
            auto option = option_data(language.id, language.name, chosen);
            option["mode"] = language.editor_mode;
            option["extensions"] = fmt::to_string(fmt::join(language.extensions, " "));
            options.push_back(std::move(option));
        }
    }
    return options;
}

Data editor_data(const Context& ctx, const ProblemForm& form, const std::optional<ProblemInContest>& within) {
    const auto& draft = form.draft;
    const auto& limits = ctx.app.settings.limits;
    const auto language = draft.language.empty() ? service::usual_language(ctx.app, ctx.viewer) : draft.language;
    const bool for_shown_work = within && service::must_name_work(ctx.app, ctx.viewer, draft.problem);
    return {{"languages", language_options(ctx, language, within)},
            {"source", draft.source},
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
                        {"editor", editor_data(ctx, form, within)},
                        {"label", within ? within->label : ""},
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
    if (const auto from = parse_number<std::int64_t>(request.field("from"))) {
        form.from = SubmissionId{*from};
        const auto original =
            unless_refused([&] { return service::submitted_source(ctx.app, ctx.viewer, *form.from); });
        if (original && as_shown_in_a_box(*original) == escape_html(draft.source)) {
            draft.source = *original;
        }
    }
    if (const auto* file = request.upload("file")) {
        draft.source = file->bytes;
        draft.file_name = file->filename;
        // The menu always shows some language, so a file that is plainly in another one overrules it.
        const auto* chosen = config::find_language(ctx.app.languages, draft.language);
        const auto* named = config::language_of_file(ctx.app.languages, file->filename);
        const auto extension = lower_case(std::filesystem::path{file->filename}.extension().string());
        if (chosen != nullptr && named != nullptr && std::ranges::count(chosen->extensions, extension) == 0) {
            draft.language = named->id;
        }
    }
    return form;
}

}  // namespace gavel::web
