#include "judge/store/contests/attempt_lines.hpp"

#include <algorithm>
#include <charconv>

#include "judge/model/json.hpp"

namespace gavel::store {
namespace {

std::string_view take_word(std::string_view& line) {
    const std::string_view word{line.begin(), std::ranges::find(line, ' ')};
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
}

template <typename Number>
Number take_number(std::string_view& line) {
    Number number{};
    const auto length = std::from_chars(line.begin(), line.end(), number).ptr - line.begin();
    line.remove_prefix(std::min<std::size_t>(length + 1, line.size()));
    return number;
}

std::shared_ptr<const std::vector<GroupScore>> load_group_scores(Database& db, std::int64_t id) {
    const auto text = db.first(column<std::string>, "SELECT groups FROM group_scores WHERE id = ?", id);
    return std::make_shared<const std::vector<GroupScore>>(decode<std::vector<GroupScore>>(text.value()));
}

}  // namespace

void read_attempt_lines(Database& db, const contest::Contest& contest, const EntrantPositions& entrants, Rows rows,
                        std::vector<contest::Attempt>& attempts) {
    boost::unordered_flat_map<std::string_view, std::size_t> problems;
    for (std::size_t position = 0; const auto& problem : contest.problems) {
        problems.emplace(problem.id, position++);
    }
    boost::unordered_flat_map<std::int64_t, std::shared_ptr<const std::vector<GroupScore>>> group_scores;
    while (rows.next()) {
        auto line = rows.get<std::string_view>();
        if (line.empty()) {
            continue;
        }
        const auto entrant = entrants.find(UserId{take_number<std::int64_t>(line)});
        const auto id = take_number<std::int64_t>(line);
        const auto problem = problems.find(take_word(line));
        if (entrant == entrants.end() || problem == problems.end()) {
            continue;
        }
        auto& attempt = attempts.emplace_back();
        attempt.id = id;
        attempt.entrant = entrant->second;
        attempt.problem = problem->second;
        attempt.at = Time{contest::Duration{take_number<std::int64_t>(line)}} - contest.schedule.start;
        attempt.verdict = verdict_from(take_word(line));
        attempt.score = take_number<double>(line);
        if (const auto groups = take_number<std::int64_t>(line); groups != 0 && contest.rules == contest::Rules::ioi) {
            auto& shared = group_scores[groups];
            if (!shared) {
                shared = load_group_scores(db, groups);
            }
            attempt.groups = shared;
        }
        attempt.language = line;
    }
}

}  // namespace gavel::store
