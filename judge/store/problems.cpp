#include "judge/store/problems.hpp"

#include "judge/model/json.hpp"
#include "judge/store/changes.hpp"

namespace gavel::store {
namespace {

using Titles = std::map<std::string, std::string>;

const std::string select_problem =
    "SELECT id, title, titles, time_limit, memory_limit, hidden, "
    "(SELECT count(*) FROM tests WHERE problem = problems.id) FROM problems ";

Problem read_problem(Rows& row) {
    Problem problem;
    row.read(problem.id, problem.title);
    problem.titles = decode<Titles>(row.get<std::string>());
    row.read(problem.time_limit, problem.memory_limit, problem.hidden, problem.tests);
    return problem;
}

Test read_test(Rows& row) {
    return {decode<problems::TestInfo>(row.get<std::string>()), row.get<Hash>(), row.get<Hash>()};
}

void insert_test(Database& db, const ProblemId& id, const Test& test, std::optional<Time> added_at) {
    db.execute(
        "INSERT INTO tests (problem, name, sample, added_at, info, input, answer) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
        "ON CONFLICT DO NOTHING",
        id, test.info.name, test.info.sample, added_at, encode(test.info), test.input, test.answer);
}

// A judging under way may still need what the problem is about to drop, so its time of grace starts now.
void renew_contents(Database& db, const ProblemId& id, Time now) {
    db.execute(
        "UPDATE contents SET stored_at = ?2 WHERE hash IN (SELECT hash FROM problem_files WHERE problem = ?1 "
        "UNION SELECT input FROM tests WHERE problem = ?1 UNION SELECT answer FROM tests WHERE problem = ?1)",
        id, now);
}

}  // namespace

std::vector<Problem> all_problems(Database& db) {
    return db.all(read_problem, select_problem + "ORDER BY id");
}

std::optional<Problem> find_problem(Database& db, std::string_view id) {
    return db.first(read_problem, select_problem + "WHERE id = ?", id);
}

Task load_task(Database& db, const ProblemId& id) {
    const Transaction snapshot{db, Transaction::Mode::read};
    Task task{.definition = decode<problems::Definition>(
                  db.first(column<std::string>, "SELECT definition FROM problems WHERE id = ?", id).value())};
    for (Rows row = db.query("SELECT key, hash FROM problem_files WHERE problem = ?", id); row.next();) {
        row.read(task.files[row.get<problems::FileKey>()]);
    }
    task.tests = db.all(
        read_test, "SELECT info, input, answer FROM tests WHERE problem = ? ORDER BY sample DESC, added_at, id", id);
    return task;
}

std::optional<std::string> bundle_of(Database& db, const ProblemId& id) {
    return db.first(column<std::string>, "SELECT bundle FROM problems WHERE id = ? AND bundle IS NOT NULL", id);
}

void update_definition(Database& db, const ProblemId& id, const Task& task) {
    const problems::Definition& definition = task.definition;
    Titles titles;
    for (const auto& statement : definition.statements) {
        if (!statement.title.empty()) {
            titles.emplace(statement.language, statement.title);
        }
    }
    db.execute(
        "INSERT INTO problems (id, title, titles, time_limit, memory_limit, definition) VALUES (?1, ?2, ?3, ?4, ?5, "
        "?6) "
        "ON CONFLICT DO UPDATE SET title = ?2, titles = ?3, time_limit = ?4, memory_limit = ?5, definition = ?6",
        id, definition.title, encode(titles), definition.time_limit.value(), definition.memory_limit,
        encode(definition));
    db.execute("DELETE FROM problem_files WHERE problem = ?", id);
    for (const auto& [key, hash] : task.files) {
        db.execute("INSERT INTO problem_files VALUES (?, ?, ?)", id, key, hash);
    }
    note_change(db, topic::problems);
}

void save_problem(Database& db, const ProblemId& id, const Task& task, const std::optional<std::string>& bundle,
                  Time now) {
    renew_contents(db, id, now);
    update_definition(db, id, task);
    db.execute("UPDATE problems SET bundle = ? WHERE id = ?", bundle, id);
    db.execute("DELETE FROM tests WHERE problem = ? AND added_at IS NULL", id);
    for (const Test& test : task.tests) {
        insert_test(db, id, test, std::nullopt);
    }
}

void set_hidden(Database& db, const ProblemId& id, bool hidden) {
    db.execute("UPDATE problems SET hidden = ? WHERE id = ?", hidden, id);
    note_change(db, topic::problems);
}

void add_test(Database& db, const ProblemId& id, const Test& test, Time now) {
    insert_test(db, id, test, now);
    note_change(db, topic::problems);
}

void delete_test(Database& db, const ProblemId& id, std::string_view name, Time now) {
    renew_contents(db, id, now);
    db.execute("DELETE FROM tests WHERE problem = ? AND name = ?", id, name);
    note_change(db, topic::problems);
}

}  // namespace gavel::store
