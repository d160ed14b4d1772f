// The report of programs that are alike, and two of them side by side.
#include "judge/service/review/similarity.hpp"

#include "judge/model/json.hpp"
#include "support/strings.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/review/review.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {
namespace {

service::SimilarityScope scope_of(const Request& request) {
    const std::string& id = request.param("id");
    return request.path().starts_with("/similarity/problem/") ? service::SimilarityScope{.problem = id}
                                                              : service::SimilarityScope{.contest = id};
}

Data author_data(const Context& ctx, const Submission& submission, std::size_t attempts) {
    return {{"id", number(submission.id)},
            {"name", submission.user_display_name},
            {"attempts", attempts},
            {"sent", time_data(submission.submitted_at, ctx.app.settings.time_zone)}};
}

Data pair_data(Context& ctx, const Submission& a, const Submission& b) {
    const auto history = service::shared_history(ctx.app, a, b);
    return {{"problem", a.problem},
            {"first", author_data(ctx, a, history.attempts_of_a)},
            {"second", author_data(ctx, b, history.attempts_of_b)},
            {"same_wrong", history.same_wrong_outputs},
            {"address", fmt::format("/similarity/pair/{}/{}", number(a.id), number(b.id))}};
}

// A submission may have been deleted since.
Data report_data(Context& ctx, const store::JobRecord& job) {
    const auto report = decode<service::SimilarityReport>(job.findings);
    const auto find = [&](SubmissionId id) {
        return unless_refused([&] { return service::view_submission(ctx.app, ctx.viewer, id); });
    };
    List pairs;
    for (const auto& pair : report.pairs) {
        if (const auto a = find(pair.a), b = find(pair.b); a && b && pair.score > 0) {
            Data row = pair_data(ctx, a->submission, b->submission);
            row["score"] = fmt::format("{:.2f}", pair.score);
            pairs.push_back(std::move(row));
        }
    }
    List clusters;
    for (const auto& cluster : report.clusters) {
        List members;
        std::string problem;
        for (const SubmissionId id : cluster) {
            if (const auto member = find(id)) {
                members.push_back(author_data(ctx, member->submission, 0));
                problem = member->submission.problem;
            }
        }
        clusters.push_back(Data{{"problem", problem}, {"members", members}});
    }
    return {{"programs", report.programs},
            {"made", time_data(job.started_at, ctx.app.settings.time_zone)},
            {"has_pairs", !pairs.empty()},
            {"pairs", pairs},
            {"has_clusters", !clusters.empty()},
            {"clusters", clusters},
            {"too_simple", fmt::to_string(fmt::join(report.too_simple, ", "))}};
}

Response show_report(Context& ctx, const Request& request) {
    const auto job = service::latest_comparison(ctx.app, ctx.viewer, scope_of(request));
    const bool running = job && !job->finished_at;
    Data data{{"id", request.param("id")},
              {"running", running},
              {"error", job && job->failure ? ctx.message(*job->failure) : ""},
              {"report", nullptr}};
    if (job && !running && !job->failure) {
        data["report"] = report_data(ctx, *job);
    }
    auto page = render_page(ctx, {.name = "review/similarity", .title = ctx.tr("Similar programs")}, data);
    return running ? std::move(page).with_header("Refresh", "1") : std::move(page);
}

Response start_comparison(Context& ctx, const Request& request) {
    service::request_comparison(ctx.app, ctx.viewer, scope_of(request), {.given = request.field("given")});
    return http::see_other(std::string{request.path()});
}

List marked_source(const std::string& listing, const std::set<int>& matching) {
    List lines;
    for (const std::string_view line : lines_of(listing)) {
        lines.push_back(Data{{"text", line}, {"marked", matching.contains(static_cast<int>(lines.size()) + 1)}});
    }
    return lines;
}

Response show_pair(Context& ctx, const Request& request) {
    const auto load = [&](SubmissionId id) {
        const auto view = service::view_submission(ctx.app, ctx.viewer, id);
        const Source source = service::submitted_files(ctx.app, ctx.viewer, id);
        return std::tuple{view.submission, service::listing_of(ctx.app.languages, source),
                          service::fingerprint_of(ctx.app, view.submission)};
    };
    const auto [first, second] =
        std::minmax({id_param<SubmissionId>(request, "a"), id_param<SubmissionId>(request, "b")});
    const auto [a, source_of_a, marks_of_a] = load(first);
    const auto [b, source_of_b, marks_of_b] = load(second);
    Data data = pair_data(ctx, a, b);
    data["first"].as_object()["lines"] = marked_source(source_of_a, similarity::matching_lines(marks_of_a, marks_of_b));
    data["second"].as_object()["lines"] =
        marked_source(source_of_b, similarity::matching_lines(marks_of_b, marks_of_a));
    return render_page(ctx, {.name = "review/pair", .title = ctx.tr("Similar programs"), .wide = true}, data);
}

}  // namespace

Routes similarity_routes() {
    return {{"GET", "/similarity/problem/{id}", show_report, Access::staff},
            {"POST", "/similarity/problem/{id}", start_comparison, Access::staff},
            {"GET", "/similarity/contest/{id}", show_report, Access::staff},
            {"POST", "/similarity/contest/{id}", start_comparison, Access::staff},
            {"GET", "/similarity/pair/{a}/{b}", show_pair, Access::staff}};
}

}  // namespace gavel::web
