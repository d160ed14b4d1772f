#include "judge/store/marks.hpp"

#include "judge/model/json.hpp"
#include "judge/store/changes.hpp"

namespace gavel::store {

void set_mark(Database& db, const ContestId& homework, UserId student, const std::optional<double>& mark,
              const MarkOrigin& origin) {
    db.execute(
        "UPDATE contest_entrants SET hand_mark = ?, marked_by = ?, marked_work = ? WHERE contest = ? AND user = ?",
        mark, origin.marker, encode(origin.submissions), homework, student);
    note_change(db, topic::contest(homework));
}

std::map<std::string, MarkOrigin> mark_origins(Database& db, const ContestId& homework) {
    std::map<std::string, MarkOrigin> origins;
    for (Rows row = db.query("SELECT name, marked_by, marked_work FROM contest_entrants JOIN users ON id = user "
                             "WHERE contest = ? AND hand_mark IS NOT NULL",
                             homework);
         row.next();) {
        auto& origin = origins[row.get<std::string>()];
        origin.marker = row.get<std::string>();
        origin.submissions = decode<std::vector<std::int64_t>>(row.get<std::string>());
    }
    return origins;
}

}  // namespace gavel::store
