#include "judge/store/class_deletion.hpp"

#include <fmt/ranges.h>

#include "judge/model/json.hpp"
#include "judge/store/contests/topics.hpp"

namespace gavel::store {
namespace {

std::string user_ids_json(const std::vector<UserId>& users) {
    std::vector<std::int64_t> numbers;
    numbers.reserve(users.size());
    for (const UserId user : users) {
        numbers.push_back(number(user));
    }
    return fmt::format("[{}]", fmt::join(numbers, ","));
}

const std::string select_sent_count =
    "SELECT count(*), coalesce(sum((SELECT count(*) FROM comments WHERE submission = s.id)), 0) FROM submissions s ";

SentCount read_sent_count(Rows& row) {
    SentCount count;
    row.read(count.submissions, count.comments);
    return count;
}

// Of the member `m` of the class ?1, whose own work is ?2.
const std::string has_work_elsewhere =
    "EXISTS (SELECT 1 FROM submissions s JOIN contest_submissions c ON c.submission = s.id "
    "WHERE s.user = m.user AND c.contest NOT IN own) "
    "OR m.user IN (SELECT user FROM contest_entrants WHERE contest NOT IN own "
    "AND (named OR excused OR status != 0 OR coalesce(opened_at, due, grade, hand_mark, team) IS NOT NULL)) "
    "OR m.user IN (SELECT user FROM virtual_runs WHERE contest NOT IN own) "
    "OR m.user IN (SELECT s.user FROM former_setters f JOIN submissions s ON s.id = f.submission, "
    "json_each(f.classes) setter WHERE setter.value != ?1) "
    "OR m.user IN (SELECT user FROM team_members WHERE NOT invited AND team IN (SELECT team FROM team_members "
    "WHERE NOT invited AND user NOT IN (SELECT user FROM class_members WHERE class = ?1)))";

}  // namespace

void entrust(Database& db, const ClassId& id, UserId user) {
    db.execute("UPDATE class_members SET entrusted = 1 WHERE class = ? AND user = ?", id, user);
}

bool is_entrusted(Database& db, const ClassId& id, UserId user) {
    return db.query("SELECT 1 FROM class_members WHERE class = ? AND user = ? AND (entrusted OR home)", id, user)
        .next();
}

MemberTies ties_of_members(Database& db, const ClassId& id, const std::vector<ContestId>& own_work, Time now) {
    MemberTies ties;
    const std::string query =
        "WITH own AS (SELECT value FROM json_each(?2)) "
        "SELECT m.user, entrusted OR home, m.user IN (SELECT user FROM problem_owners), " +
        has_work_elsewhere +
        ", m.user IN (SELECT user FROM invitations WHERE class != ?1 AND expires_at > ?3) "
        "FROM class_members m WHERE m.class = ?1";
    const std::string own = encode(own_work);
    for (Rows row = db.query(query, id, own, now); row.next();) {
        const auto user = row.get<UserId>();
        for (auto* tied : {&ties.entrusted, &ties.own_problems, &ties.work_elsewhere, &ties.invited_elsewhere}) {
            if (row.get<bool>()) {
                tied->insert(user);
            }
        }
    }
    return ties;
}

SentCount count_sent_by(Database& db, const std::vector<UserId>& users) {
    return db
        .first(read_sent_count, select_sent_count + "WHERE user IN (SELECT value FROM json_each(?))",
               user_ids_json(users))
        .value();
}

SentCount count_sent_for(Database& db, const std::vector<ContestId>& work, const std::vector<UserId>& except) {
    return db
        .first(read_sent_count,
               select_sent_count +
                   "WHERE id IN (SELECT submission FROM contest_submissions WHERE contest IN "
                   "(SELECT value FROM json_each(?))) AND user NOT IN (SELECT value FROM json_each(?))",
               encode(work), user_ids_json(except))
        .value();
}

void unlabel_entrants(Database& db, const ClassId& id) {
    for (const auto& work :
         db.all(column<ContestId>, "SELECT DISTINCT contest FROM contest_entrants WHERE class = ?", id)) {
        note_change(db, topic::contest(work));
    }
    db.execute("UPDATE contest_entrants SET class = '' WHERE class = ?", id);
}

}  // namespace gavel::store
