#include "judge/store/explanations.hpp"

#include "judge/model/json.hpp"
#include "judge/store/changes.hpp"

namespace gavel::store {
namespace {

constexpr std::size_t longest_inline_input = kib(64).bytes;
constexpr std::size_t start_of_a_long_input = kib(4).bytes;
constexpr std::size_t longest_shared_input = kib(4).bytes;
constexpr int most_long_inputs = 100;

}  // namespace

std::string explained_revision(Database& db, const ProblemId& problem) {
    return db.first(column<std::string>, "SELECT id || ' ' || revision FROM problems WHERE id = ?", problem)
        .value_or("");
}

std::optional<JudgingId> judging_of(Database& db, SubmissionId id) {
    return db.first(column<JudgingId>, "SELECT judging FROM submissions WHERE id = ? AND judging IS NOT NULL", id);
}

std::optional<StoredExplanation> find_explanation(Database& db, SubmissionId id, std::string_view revision) {
    return db.first(
        [](Rows& row) {
            return StoredExplanation{decode<std::optional<Explanation>>(row.get<std::string>()), row.get<bool>()};
        },
        "SELECT explanation, released FROM explanations e JOIN submissions s ON s.id = e.submission "
        "WHERE s.id = ? AND e.judging = s.judging AND revision = ?",
        id, revision);
}

void save_explanation(Database& db, SubmissionId id, JudgingId judging, std::string_view revision,
                      std::optional<Explanation> explanation) {
    std::optional<Bytes> public_input;
    std::string whole;
    if (Counterexample* example = explanation && explanation->example ? &*explanation->example : nullptr) {
        if (example->input.size() > longest_inline_input) {
            whole = std::exchange(example->input, example->input.substr(0, start_of_a_long_input));
            example->omitted = whole.size() - example->input.size();
        } else if (example->input.size() <= longest_shared_input && !explanation->from_hidden_test) {
            public_input = Bytes{example->input};
        }
    }
    if (!whole.empty()) {
        db.execute(
            "DELETE FROM explanations WHERE NOT released AND submission IN (SELECT submission FROM explanations "
            "WHERE long_input IS NOT NULL ORDER BY submission DESC LIMIT -1 OFFSET ?)",
            most_long_inputs);
    }
    db.execute("INSERT OR REPLACE INTO explanations VALUES (?, ?, ?, ?, ?, 0, ?)", id, judging, revision,
               encode(explanation), public_input, whole.empty() ? std::nullopt : std::optional{Bytes{whole}});
    note_change(db, topic::submission(id));
}

std::string long_input_of(Database& db, SubmissionId id) {
    return db.first(column<std::string>, "SELECT long_input FROM explanations WHERE submission = ?", id).value();
}

void set_released(Database& db, SubmissionId id, bool released) {
    db.execute("UPDATE explanations SET released = ? WHERE submission = ?", released, id);
    note_change(db, topic::submission(id));
}

std::vector<std::string> common_counterexamples(Database& db, std::string_view revision, int count) {
    return db.all(column<std::string>,
                  "SELECT public_input FROM explanations WHERE revision = ? AND public_input IS NOT NULL "
                  "GROUP BY public_input ORDER BY count(*) DESC, length(public_input) LIMIT ?",
                  revision, count);
}

void save_flag(Database& db, const Flag& flag) {
    db.execute("INSERT OR REPLACE INTO flags VALUES (?, ?, ?, ?, ?)", flag.submission, Bytes{flag.input}, flag.cut,
               flag.note, flag.flagged_at);
}

void delete_flag(Database& db, SubmissionId id) {
    db.execute("DELETE FROM flags WHERE submission = ?", id);
}

bool has_flag(Database& db, SubmissionId id) {
    return db.first(column<bool>, "SELECT 1 FROM flags WHERE submission = ?", id).has_value();
}

std::vector<Flag> flags_of(Database& db, const ProblemId& problem, int count) {
    return db.all(
        [](Rows& row) {
            Flag flag;
            row.read(flag.submission, flag.input, flag.cut, flag.note, flag.flagged_at);
            return flag;
        },
        "SELECT submission, input, cut, note, flagged_at FROM flags CROSS JOIN submissions s ON s.id = submission "
        "WHERE s.problem = ? ORDER BY flagged_at DESC LIMIT ?",
        problem, count);
}

ExplanationRules explanation_rules(Database& db, const ProblemId& problem) {
    const auto read = [](Rows& row) { return ExplanationRules{row.get<bool>(), row.get<bool>()}; };
    return db.first(read, "SELECT enabled, hidden_tests FROM explanation_rules WHERE problem = ?", problem)
        .value_or(ExplanationRules{});
}

void set_explanation_rules(Database& db, const ProblemId& problem, const ExplanationRules& rules) {
    db.execute("INSERT OR REPLACE INTO explanation_rules VALUES (?, ?, ?)", problem, rules.enabled, rules.hidden_tests);
}

std::vector<ProblemId> problems_with_visualizer(Database& db) {
    return db.all(column<ProblemId>,
                  "SELECT id FROM problems JOIN revisions ON problem = id AND number = revision "
                  "WHERE json_type(state, '$.task.definition.visualizer') = 'object'");
}

std::optional<Drawing> find_drawing(Database& db, const DrawingKey& key) {
    return db.first(
        [](Rows& row) {
            return Drawing{row.get<std::string>(), decode<decltype(Drawing::captions)>(row.get<std::string>())};
        },
        "SELECT token, captions FROM drawings WHERE problem = ? AND visualizer = ? AND input = ? AND language = ?",
        key.problem, key.visualizer, key.input, key.language);
}

void save_drawing(Database& db, const DrawingKey& key, const std::string& token, const std::vector<Picture>& pictures) {
    decltype(Drawing::captions) captions(pictures.size());
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        for (const Frame& frame : pictures[i]) {
            captions[i].push_back(frame.caption);
        }
    }
    db.execute("DELETE FROM drawings WHERE problem = ? AND visualizer != ?", key.problem, key.visualizer);
    if (db.execute("INSERT INTO drawings VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", token, key.problem,
                   key.visualizer, key.input, key.language, encode(captions)) == 0) {
        return;
    }
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        for (std::size_t step = 0; step < pictures[i].size(); ++step) {
            db.execute("INSERT INTO frames VALUES (?, ?, ?, ?)", token, i, step, Bytes{pictures[i][step].svg});
        }
    }
}

std::optional<std::string> find_frame(Database& db, std::string_view token, std::int64_t picture, std::int64_t step) {
    return db.first(column<std::string>, "SELECT svg FROM frames WHERE drawing = ? AND picture = ? AND step = ?", token,
                    picture, step);
}

}  // namespace gavel::store
