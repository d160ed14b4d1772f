#include "judge/store/problems.hpp"

#include <set>

#include "judge/model/json.hpp"
#include "judge/store/changes.hpp"

namespace gavel::store {
namespace {

using Titles = std::map<std::string, std::string>;

const std::string select_problem =
    "SELECT id, title, titles, tags, difficulty, time_limit, memory_limit, hidden, tests, revision FROM problems ";

Problem read_problem(Rows& row) {
    Problem problem;
    row.read(problem.id, problem.title);
    problem.titles = decode<Titles>(row.get<std::string>());
    problem.tags = decode<std::vector<std::string>>(row.get<std::string>());
    row.read(problem.difficulty, problem.time_limit, problem.memory_limit, problem.hidden, problem.tests,
             problem.revision);
    return problem;
}

template <typename T>
T json_column(Rows& row) {
    return decode<T>(row.get<std::string_view>());
}

void save_listing(Database& db, const ProblemId& id, const Task& task) {
    const problems::Definition& definition = task.definition;
    Titles titles;
    for (const auto& statement : definition.statements) {
        if (!statement.title.empty()) {
            titles.emplace(statement.language, statement.title);
        }
    }
    db.execute(
        "INSERT INTO problems (id, title, titles, time_limit, memory_limit, tags, difficulty, tests) "
        "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET title = ?2, titles = ?3, time_limit = ?4, "
        "memory_limit = ?5, tags = ?6, difficulty = ?7, tests = ?8, revision = revision + 1",
        id, definition.title, encode(titles), definition.time_limit.value(), definition.memory_limit,
        encode(definition.tags), definition.difficulty, task.tests.size());
}

void keep_contents(Database& db, const ProblemId& id, const ProblemState& state) {
    std::set<std::string> hashes;
    for (const auto& [key, hash] : state.task.files) {
        hashes.insert(hash.hex);
    }
    for (const Test& test : state.task.tests) {
        hashes.insert({test.input.hex, test.answer.hex});
    }
    for (const HeldTest& held : state.held) {
        hashes.insert({held.test.input.hex, held.test.answer.hex});
    }
    db.execute("INSERT OR IGNORE INTO problem_contents SELECT ?, value FROM json_each(?) WHERE value != ''", id,
               encode(hashes));
}

}  // namespace

std::vector<Problem> all_problems(Database& db) {
    return db.all(read_problem, select_problem + "ORDER BY id");
}

std::optional<Problem> find_problem(Database& db, std::string_view id) {
    return db.first(read_problem, select_problem + "WHERE id = ?", id);
}

void set_hidden(Database& db, const ProblemId& id, bool hidden) {
    db.execute("UPDATE problems SET hidden = ? WHERE id = ?", hidden, id);
    note_change(db, topic::problems);
}

std::optional<std::string> bundle_of(Database& db, const ProblemId& id) {
    return db.first(column<std::string>, "SELECT bundle FROM problems WHERE id = ? AND bundle IS NOT NULL", id);
}

void set_bundle(Database& db, const ProblemId& id, const std::optional<std::string>& bundle) {
    db.execute("UPDATE problems SET bundle = ? WHERE id = ?", bundle, id);
}

std::optional<ProblemState> find_state(Database& db, const ProblemId& id, std::optional<RevisionNumber> number) {
    return db.first(json_column<ProblemState>,
                    "SELECT state FROM problems JOIN revisions ON problem = id AND number = coalesce(?2, revision) "
                    "WHERE id = ?1",
                    id, number);
}

Task load_task(Database& db, const ProblemId& id) {
    return find_state(db, id).value().task;
}

std::optional<Task> package_of(Database& db, const ProblemId& id) {
    return db.first(json_column<Task>,
                    "SELECT package FROM revisions WHERE problem = ?1 AND number = "
                    "(SELECT imported FROM revisions WHERE problem = ?1 ORDER BY number DESC LIMIT 1)",
                    id);
}

std::vector<Revision> revisions_of(Database& db, const ProblemId& id, int count) {
    const auto read = [](Rows& row) {
        Revision revision;
        row.read(revision.number, revision.made_at, revision.author, revision.previous);
        revision.changes = json_column<std::vector<Message>>(row);
        return revision;
    };
    return db.all(read,
                  "SELECT number, made_at, author, previous, changes FROM revisions WHERE problem = ? "
                  "ORDER BY number DESC LIMIT ?",
                  id, count);
}

void add_revision(Database& db, const ProblemId& id, const ProblemState& state, const NewRevision& revision) {
    save_listing(db, id, state.task);
    const auto package = revision.package != nullptr ? std::optional{encode(*revision.package)} : std::nullopt;
    // `source` is the revision that this one is made from.
    db.execute(
        "INSERT INTO revisions (problem, number, made_at, author, previous, imported, changes, state, package) "
        "SELECT id, revision, ?2, ?3, iif(?7 IS NULL, source.number, source.previous), "
        "iif(?6 IS NULL, source.imported, revision), ?4, ?5, ?6 FROM problems "
        "LEFT JOIN revisions source ON problem = id AND number = coalesce(?7, revision - 1) WHERE id = ?1",
        id, revision.made_at, revision.author, encode(revision.changes), encode(state), package, revision.restores);
    keep_contents(db, id, state);
    note_change(db, topic::problems);
}

}  // namespace gavel::store
