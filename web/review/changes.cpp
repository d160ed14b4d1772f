// What changed between two attempts.
#include <fmt/ranges.h>
#include <git2.h>

#include "support/strings.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/review/review.hpp"

namespace gavel::web {
namespace {

constexpr std::size_t most_compared_lines = 3000;

// Each line ends in LF, however the file was saved.
std::string text_to_compare(std::string_view source) {
    const auto lines = lines_of(source);
    if (lines.size() > most_compared_lines) {
        throw bad_input("Only programs of up to {0} lines can be compared.", most_compared_lines);
    }
    return fmt::format("{}{}", fmt::join(lines, "\n"), lines.empty() ? "" : "\n");
}

int add_line(const git_diff_delta* /*file*/, const git_diff_hunk* /*hunk*/, const git_diff_line* line, void* lines) {
    static_cast<List*>(lines)->push_back(Data{{"text", std::string_view{line->content, line->content_len - 1}},
                                              {"kept", line->origin == GIT_DIFF_LINE_CONTEXT},
                                              {"removed", line->origin == GIT_DIFF_LINE_DELETION},
                                              {"added", line->origin == GIT_DIFF_LINE_ADDITION}});
    return 0;
}

// All lines of both, or none if they are the same. Where the shortest difference is costly, Git takes a longer one.
List changed_lines(const std::string& before, const std::string& after) {
    static const bool started = git_libgit2_init() > 0;
    const git_diff_options options{.version = GIT_DIFF_OPTIONS_VERSION,
                                   .flags = GIT_DIFF_FORCE_TEXT,
                                   .ignore_submodules = GIT_SUBMODULE_IGNORE_UNSPECIFIED,
                                   .context_lines = most_compared_lines};
    List lines;
    if (!started || git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                                     &options, nullptr, nullptr, nullptr, add_line, &lines) != 0) {
        throw std::runtime_error{"libgit2 cannot compare the programs"};
    }
    return lines;
}

// Those that differ. A program in one file is held against the other attempt's main file.
List changed_files(const Source& before, const Source& after) {
    SourceFiles earlier = before.files(after.name);
    SourceFiles later = after.files(before.name);
    for (const auto& [name, bytes] : earlier) {
        later.try_emplace(name);
    }
    List files;
    for (const auto& [name, bytes] : later) {
        if (List lines = changed_lines(text_to_compare(earlier[name]), text_to_compare(bytes)); !lines.empty()) {
            files.push_back(Data{{"name", name}, {"lines", std::move(lines)}});
        }
    }
    return files;
}

Response show_changes(Context& ctx, const Request& request) {
    const auto id = id_param<SubmissionId>(request, "id");
    const auto view = service::view_submission(ctx.app, ctx.viewer, id);
    const Source after = service::submitted_files(ctx.app, ctx.viewer, id);
    const auto chosen = parse_number<std::int64_t>(request.query.get("since"));
    const SubmissionId since = chosen ? SubmissionId{*chosen} : previous_attempt(ctx, view).value_or(id);
    const Source before = service::submitted_files(ctx.app, ctx.viewer, since);
    if (before.is_outputs() || after.is_outputs()) {
        throw bad_input("Only programs can be compared, not outputs.");
    }
    const List files = changed_files(before, after);
    return render_page(
        ctx,
        {.name = "review/changes", .title = ctx.tr("Changes in submission {0}", number(id)), .section = "submissions"},
        {{"id", number(id)}, {"since", number(since)}, {"files", files}, {"same", files.empty()}});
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
