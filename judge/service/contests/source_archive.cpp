// export_sources() of exchange.hpp.
#include <algorithm>
#include <limits>

#include "judge/model/dates.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/exchange.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/sheets/spreadsheet.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/submissions.hpp"
#include "support/archive.hpp"

namespace gavel::service {
namespace {

std::string verdict_text(const Submission& submission) {
    return std::string{submission.verdict ? code_of(*submission.verdict) : "pending"};
}

// For what does not count.
std::string_view folder_of(const contest::Contest& contest, const contest::Terms& terms, Time sent) {
    if (terms.sitting_at > sent) {
        return "earlier-sitting/";
    }
    return sent >= contest.closes(terms) ? "upsolving/" : "";
}

// Without an extension.
std::string source_path(App& app, const contest::Contest& contest, const Submission& submission) {
    const auto terms = store::terms_of(app.db(), contest.id, submission.user);
    const auto position = contest.position_of(submission.problem);
    auto label = position ? contest.problems[*position].label : submission.problem;
    // An imported label may be any text.
    std::ranges::replace_if(label, [](char c) { return c == '/' || c == '\\'; }, '_');
    return fmt::format("{}/{}{}-{}-{}", submission.user_name, folder_of(contest, terms, submission.submitted_at), label,
                       number(submission.id), verdict_text(submission));
}

}  // namespace

std::size_t export_sources(App& app, std::string_view id, const std::filesystem::path& zip) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    const auto contest = stored_contest(app, the_judge(), id);
    auto submissions = store::find_submissions(app.db(), {.contest = contest.id}, std::numeric_limits<int>::max());
    std::ranges::reverse(submissions);

    ZipWriter archive{zip};
    std::vector<std::vector<std::string>> index{
        {"submission", "user", "name", "problem", "language", "time", "verdict", "score", "ignored", "file"}};
    for (const auto& s : submissions) {
        const Source source = store::load_source(app.db(), s.id);
        const auto path = source_path(app, contest, s) +
                          (source.name.empty() ? config::extension_of(app.languages, s.language) : "/");
        for (const auto& [name, bytes] : source.files()) {
            archive.add(fmt::format("{}/{}{}", contest.id, path, name), bytes);
        }
        index.push_back({std::to_string(number(s.id)), s.user_name, s.user_display_name, s.problem, s.language,
                         dates::format_time(s.submitted_at, contest.zone), verdict_text(s), fmt::format("{}", s.score),
                         s.ignored ? "yes" : "no", path});
    }
    archive.add(contest.id + "/submissions.csv", sheets::write_sheet(index));
    archive.finish();
    return submissions.size();
}

}  // namespace gavel::service
