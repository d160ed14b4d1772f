#include "judge/store/uploads.hpp"

namespace gavel::store {

void save_upload(Database& db, std::string_view token, const ProblemId& problem, std::string_view package, Time now) {
    db.execute("DELETE FROM uploads WHERE made_at < ?", Time{now - upload_life});
    db.execute("INSERT INTO uploads VALUES (?, ?, ?, ?)", token, problem, now, package);
}

std::vector<ProblemId> problems_in_upload(Database& db, std::string_view token, Time now) {
    return db.all(column<ProblemId>, "SELECT problem FROM uploads WHERE token = ? AND made_at >= ? ORDER BY rowid",
                  token, Time{now - upload_life});
}

std::optional<std::string> uploaded_package(Database& db, std::string_view token, const ProblemId& problem) {
    return db.first(column<std::string>, "SELECT package FROM uploads WHERE token = ? AND problem = ?", token, problem);
}

void delete_upload(Database& db, std::string_view token, const ProblemId& problem) {
    db.execute("DELETE FROM uploads WHERE token = ? AND problem = ?", token, problem);
}

}  // namespace gavel::store
