#include "web/pages/explain/explanation.hpp"

#include <boost/algorithm/string/split.hpp>

#include <algorithm>

#include "judge/model/permissions.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/explain/drawings.hpp"
#include "judge/service/explain/flags.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "support/text.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/pages/call_table.hpp"
#include "web/pages/explain/watching.hpp"
#include "web/pages/results.hpp"
#include "web/pages/sentence.hpp"
#include "web/pages/source_files.hpp"
#include "web/pages/statement.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

constexpr int lines_around_a_fault = 2;
constexpr std::size_t longest_quoted_line = 300;
constexpr std::size_t longest_shown_input = 1000;
constexpr std::size_t most_mistakes_shown = 30;
constexpr std::size_t most_submissions_of_a_mistake = 40;

List lines_around(const std::string& source, int line) {
    std::vector<std::string> lines;
    boost::split(lines, source, [](char letter) { return letter == '\n'; });
    List shown;
    const int last = std::min(line + lines_around_a_fault, static_cast<int>(lines.size()));
    for (int i = std::max(line - lines_around_a_fault, 1); i <= last; ++i) {
        shown.push_back(Data{{"number", i},
                             {"text", lines[static_cast<std::size_t>(i - 1)].substr(0, longest_quoted_line)},
                             {"marked", i == line}});
    }
    return shown;
}

// For the partial explain/example.
Data example_data(Context& ctx, const Submission& submission, const Counterexample& example, const std::string& name) {
    const ProblemId& problem = submission.problem;
    const auto task = service::task_of(ctx.app, problem);
    const bool cut = example.input.size() > longest_shown_input;
    return {{"comparison", comparison_data({std::string{cut_to(example.input, longest_shown_input)}, cut},
                                           {example.expected, example.cut},
                                           shown_output(ctx, *task, {example.output, example.cut}), task.get())},
            {"simpler_pass", example.simpler_pass},
            {"watch", watch_address(ctx, submission, example)},
            {"description", example.description ? ctx.message(*example.description) : ""},
            {"download",
             example.description || cut ? fmt::format("/submissions/{}/counterexample", number(submission.id)) : ""},
            {"players", players_data(ctx, problem, hash_of(example.input), name)}};
}

Data dialogue_data(const Dialogue& dialogue) {
    List turns;
    for (const Turn& turn : dialogue.turns) {
        turns.push_back(Data{{"by_program", turn.by_program}, {"words", turn.words}});
    }
    return {{"turns", turns}, {"cut", dialogue.cut}};
}

Data found_data(Context& ctx, const Submission& submission, const service::ExplanationView& view) {
    const Explanation& explanation = *view.explanation;
    List asides;
    for (std::size_t i = 1; i < explanation.sentences.size(); ++i) {
        asides.push_back(Data{{"html", sentence_html(ctx, explanation.sentences[i])}});
    }
    Data data{{"headline", sentence_html(ctx, explanation.sentences.front())},
              {"asides", asides},
              {"line", explanation.line},
              {"code", nullptr},
              {"example", nullptr},
              {"modelled", nullptr},
              {"dialogue", nullptr},
              {"run_address",
               http::with_query(problem_address(submission.problem, submission.contest),
                                {{"from", std::to_string(number(submission.id))}, {"input", "counterexample"}})},
              {"releasable", may(ctx.viewer, Action::see_hidden_tests) && explanation.from_hidden_test},
              {"released", view.released}};
    if (explanation.line > 0) {
        const Source source = service::submitted_files(ctx.app, ctx.viewer, submission.id);
        data["code"] = lines_around(source.file(explanation.file), explanation.line);
        data["file"] = explanation.file.empty() ? source.name : explanation.file;
        data["anchor"] = line_anchor(source, explanation.file, explanation.line);
    }
    if (explanation.dialogue) {
        data["dialogue"] = dialogue_data(*explanation.dialogue);
    }
    if (const auto& example = explanation.example) {
        data["example"] = example_data(ctx, submission, *example, "counterexample");
        if (example->omitted > 0) {
            data["run_address"] = "";
        }
        if (!example->validated) {
            data["modelled"] = Data{{"own", ctx.viewer.is(submission.user)},
                                    {"flagged", service::is_flagged(ctx.app, submission.id)},
                                    {"longest_note", service::longest_flag_note}};
        }
    }
    return data;
}

Response show_frame(Context& ctx, const Request& request) {
    auto svg = service::frame_of(ctx.app, request.param("token"), id_param<std::int64_t>(request, "picture"),
                                 id_param<std::int64_t>(request, "step"));
    if (!svg) {
        throw_not_found();
    }
    return without_scripts(http::content("image/svg+xml", std::move(*svg)))
        .with_header("Cache-Control", "private, max-age=86400, immutable");
}

Response download_counterexample(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    auto explanation =
        service::whole_explanation(ctx.app, ctx.viewer, service::view_submission(ctx.app, ctx.viewer, id));
    if (!explanation || !explanation->example) {
        throw_not_found();
    }
    return without_scripts(http::content("text/plain; charset=utf-8", std::move(explanation->example->input)))
        .as_download(fmt::format("counterexample-{}.in", number(id)));
}

Response flag_for_the_teacher(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    service::flag_counterexample(ctx.app, ctx.viewer, id, request.field("note"));
    return http::see_other(fmt::format("/submissions/{}#explanation", number(id)));
}

Response release_to_author(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    service::release_explanation(ctx.app, as_admin(ctx.viewer), id, request.field("released") == "yes");
    return http::see_other(fmt::format("/submissions/{}#explanation", number(id)));
}

}  // namespace

std::string explanation_html(Context& ctx, const service::SubmissionView& submission,
                             const service::ExplanationView& view) {
    using enum service::ExplanationStatus;
    if (view.status == none) {
        return "";
    }
    // The compiler's messages, or the piece of code that failed, say all there is.
    const bool was_searched =
        submission.submission.verdict != Verdict::compile_error &&
        service::task_of(ctx.app, submission.submission.problem)->definition.code_tests == problems::CodeTests::none;
    Data data{{"id", number(submission.submission.id)},
              {"off", view.status == off},
              {"pending", view.status == pending},
              {"nothing", view.status == done && !view.explanation && was_searched},
              {"found", nullptr}};
    if (view.explanation) {
        data["found"] = found_data(ctx, submission.submission, view);
    }
    return render_fragment(ctx, "explain/panel", data);
}

List players_data(Context& ctx, const ProblemId& problem, const Hash& input, const std::string& name) {
    const auto drawing = service::drawing_of(ctx.app, problem, input, tag_of(ctx.locale));
    List players;
    for (std::size_t picture = 0; drawing && picture < drawing->captions.size(); ++picture) {
        const auto& captions = drawing->captions[picture];
        List frames;
        for (std::size_t step = 0; step < captions.size(); ++step) {
            frames.push_back(Data{{"step", step},
                                  {"previous", step == 0 ? 0 : step - 1},
                                  {"next", std::min(step + 1, captions.size() - 1)},
                                  {"caption", captions[step]},
                                  {"image", fmt::format("/drawings/{}/{}/{}", drawing->token, picture, step)}});
        }
        if (!frames.empty()) {
            players.push_back(Data{{"player", fmt::format("{}-{}", name, picture)},
                                   {"case", drawing->captions.size() > 1 ? picture + 1 : 0},
                                   {"last", captions.size() - 1},
                                   {"frames", frames}});
        }
    }
    return players;
}

std::string cause_html(Context& ctx, const Explanation& explanation) {
    Data data{{"headline", sentence_html(ctx, explanation.sentences.front())}, {"comparison", nullptr}};
    if (const auto& example = explanation.example) {
        data["comparison"] = comparison_data({example->input}, {example->expected, example->cut},
                                             {example->output, example->cut}, nullptr);
    }
    return render_fragment(ctx, "explain/cause", data);
}

List sample_players_data(Context& ctx, const ProblemId& problem, const Hash& input, const std::string& name) {
    const auto found = service::visible_problem(ctx.app, ctx.viewer, problem);
    const bool allowed = found && service::rights_to(ctx.app, ctx.viewer, *found).help;
    return allowed ? players_data(ctx, problem, input, name) : List{};
}

boost::json::value mistakes_data(Context& ctx, const ContestId& contest) {
    const service::Mistakes mistakes = service::common_mistakes(ctx.app, ctx.viewer, contest);
    List groups;
    for (std::size_t i = 0; i < std::min(mistakes.groups.size(), most_mistakes_shown); ++i) {
        const service::Mistake& mistake = mistakes.groups[i];
        const ProblemId& problem = mistake.submissions.front().problem;
        const auto found = service::visible_problem(ctx.app, ctx.viewer, problem);
        List submissions;
        for (std::size_t k = 0; k < std::min(mistake.submissions.size(), most_submissions_of_a_mistake); ++k) {
            const Submission& submission = mistake.submissions[k];
            submissions.push_back(Data{{"id", number(submission.id)}, {"author", submission.user_display_name}});
        }
        groups.push_back(Data{{"title", found ? title_of(*found, ctx.locale) : problem},
                              {"open", i == 0},
                              {"hidden", mistake.explanation.from_hidden_test},
                              {"authors", mistake.authors},
                              {"count", mistake.submissions.size()},
                              {"submissions", submissions},
                              {"run_address", ""},
                              {"example", example_data(ctx, mistake.submissions.front(), *mistake.explanation.example,
                                                       fmt::format("mistake{}", i))}});
    }
    return Data{{"groups", groups}, {"pending", mistakes.pending}};
}

Routes explanation_routes() {
    return {{"GET", "/drawings/{token}/{picture}/{step}", show_frame, Access::anyone, Credentials::none},
            {"GET", "/submissions/{id}/counterexample", download_counterexample, Access::user, Credentials::either},
            {"POST", "/submissions/{id}/flag", flag_for_the_teacher, Access::user},
            {"POST", "/submissions/{id}/release", release_to_author, Access::admin}};
}

}  // namespace gavel::web
