// What changed between two attempts.
#include <algorithm>

#include "support/strings.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/review/review.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_compared_lines = 3000;

std::vector<std::string> lines_to_compare(Context& ctx, SubmissionId id) {
    const std::string source = service::submitted_source(ctx.app, ctx.viewer, id).value();
    const auto lines = lines_of(source);
    if (lines.size() > most_compared_lines) {
        throw bad_input("Only programs of up to {0} lines can be compared.", most_compared_lines);
    }
    return {lines.begin(), lines.end()};
}

// Keeps a longest common subsequence.
List changed_lines(const std::vector<std::string>& before, const std::vector<std::string>& after) {
    std::vector common(before.size() + 1, std::vector<std::uint16_t>(after.size() + 1));
    for (std::size_t i = before.size(); i-- > 0;) {
        for (std::size_t j = after.size(); j-- > 0;) {
            common[i][j] = before[i] == after[j] ? static_cast<std::uint16_t>(common[i + 1][j + 1] + 1)
                                                 : std::max(common[i + 1][j], common[i][j + 1]);
        }
    }
    List lines;
    for (std::size_t i = 0, j = 0; i < before.size() || j < after.size();) {
        const bool kept = i < before.size() && j < after.size() && before[i] == after[j];
        const bool removed = !kept && i < before.size() && (j == after.size() || common[i + 1][j] >= common[i][j + 1]);
        lines.push_back(Data{{"text", removed ? before[i] : after[j]},
                             {"kept", kept},
                             {"removed", removed},
                             {"added", !kept && !removed}});
        i += kept || removed ? 1 : 0;
        j += removed ? 0 : 1;
    }
    return lines;
}

Response show_changes(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    const auto view = service::view_submission(ctx.app, ctx.viewer, id).value();
    const auto after = lines_to_compare(ctx, id);
    const auto chosen = parse_number<std::int64_t>(request.query.get("since"));
    const SubmissionId since = chosen ? SubmissionId{*chosen} : previous_attempt(ctx, view).value_or(id);
    const auto before = lines_to_compare(ctx, since);
    return render_page(
        ctx,
        {.name = "review/changes", .title = ctx.tr("Changes in submission {0}", number(id)), .section = "submissions"},
        {{"id", number(id)},
         {"since", number(since)},
         {"lines", changed_lines(before, after)},
         {"same", before == after}});
}

}  // namespace

std::optional<SubmissionId> previous_attempt(Context& ctx, const service::SubmissionView& view) {
    const Submission& own = view.submission;
    if (!view.rights.source) {
        return std::nullopt;
    }
    const auto earlier =
        service::list_submissions(ctx.app, ctx.viewer,
                                  {.user_name = own.user_name, .problem = own.problem, .before = own.id}, 1)
            .submissions;
    return !earlier.empty() && service::rights_to(ctx.app, ctx.viewer, earlier.front()).source
               ? std::optional{earlier.front().id}
               : std::nullopt;
}

Routes change_routes() {
    return {{"GET", "/submissions/{id}/changes", show_changes, Access::user}};
}

}  // namespace gavel::web
