#include "judge/service/explain/explanations.hpp"

#include <boost/describe/enum_to_string.hpp>

#include <algorithm>
#include <limits>

#include "judge/explain/text/scanning.hpp"
#include "judge/model/permissions.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/explain/idle_work.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/submissions.hpp"

namespace gavel::service {
namespace {

// So that a large contest's review does not stand between students and their own explanations for long.
constexpr int most_asked_for_a_review = 50;

std::optional<store::StoredExplanation> fresh_explanation(App& app, const Submission& submission) {
    return store::find_explanation(app.db(), submission.id, store::explained_revision(app.db(), submission.problem));
}

bool may_be_explained(const Rights& rights, const store::ExplanationRules& rules) {
    return rights.explanation && (rules.enabled || rights.hidden_tests);
}

}  // namespace

ExplanationView view_explanation(App& app, const Viewer& viewer, const SubmissionView& view) {
    const Submission& submission = view.submission;
    if (!view.rights.verdict || !view.rights.source || !has_failed(app, submission)) {
        return {};
    }
    const store::ExplanationRules rules = store::explanation_rules(app.db(), submission.problem);
    if (!may_be_explained(view.rights, rules)) {
        return {ExplanationStatus::off};
    }
    auto stored = fresh_explanation(app, submission);
    if (!stored) {
        ask_for_explanation(app, submission.id);
        return {ExplanationStatus::pending};
    }
    const bool in_full =
        view.rights.hidden_tests || rules.hidden_tests || (stored->released && viewer.is(submission.user));
    if (stored->explanation && !in_full) {
        stored->explanation = without_hidden_data(*stored->explanation);
    }
    return {ExplanationStatus::done, std::move(stored->explanation), stored->released || rules.hidden_tests};
}

std::optional<Explanation> whole_explanation(App& app, const Viewer& viewer, const SubmissionView& view) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    auto explanation = view_explanation(app, viewer, view).explanation;
    if (explanation && explanation->example && explanation->example->omitted > 0) {
        explanation->example->input = store::long_input_of(app.db(), view.submission.id);
        explanation->example->omitted = 0;
    }
    return explanation;
}

boost::json::value explanation_json(const std::optional<Explanation>& explanation) {
    if (!explanation) {
        return nullptr;
    }
    boost::json::object object{{"kind", boost::describe::enum_to_string(explanation->kind, "")},
                               {"message", message_of(*explanation)},
                               {"cause", name_of(explanation->cause)},
                               {"from_hidden_test", explanation->from_hidden_test}};
    if (const auto& example = explanation->example) {
        if (example->omitted == 0) {
            object["input"] = example->input;
        }
        object["input_bytes"] = example->input.size() + example->omitted;
        if (example->description) {
            object["description"] = example->description->english();
        }
        object["validated"] = example->validated;
        object["expected"] = example->expected;
        object["output"] = example->output;
        object["expected_marks"] = boost::json::value_from(example->expected_marks);
        object["output_marks"] = boost::json::value_from(example->output_marks);
        object["minimal"] = example->minimal;
        object["cut"] = example->cut;
    }
    if (const auto& dialogue = explanation->dialogue) {
        std::string lines;
        for (const Turn& turn : dialogue->turns) {
            for (const std::string_view line : lines_of(turn.words)) {
                lines += fmt::format("{}{}\n", turn.by_program ? '>' : '<', line);
            }
        }
        object["dialogue"] = lines;
    }
    if (!explanation->file.empty()) {
        object["file"] = explanation->file;
    }
    if (explanation->line > 0) {
        object["line"] = explanation->line;
    }
    return object;
}

store::ExplanationRules explanation_rules(App& app, const Problem& problem) {
    return store::explanation_rules(app.db(), problem.id);
}

void set_explanation_rules(App& app, const Viewer& admin, const EditableProblem& problem,
                           const store::ExplanationRules& rules) {
    store::Transaction transaction{app.db()};
    store::set_explanation_rules(app.db(), problem.id, rules);
    store::record_action(app.db(), admin,
                         fmt::format("problem explanations {} --{} --{}-hidden", problem.id,
                                     rules.enabled ? "on" : "off", rules.hidden_tests ? "allow" : "withhold"));
    transaction.commit();
}

void release_explanation(App& app, const Admin& admin, SubmissionId id, bool released) {
    store::Transaction transaction{app.db()};
    const auto submission = store::find_submission(app.db(), id);
    if (!submission || !fresh_explanation(app, *submission)) {
        throw Refused{refuse(Refusal::Kind::conflict, "Submission {0} has no up-to-date explanation.", number(id))};
    }
    store::set_released(app.db(), id, released);
    store::record_action(app.db(), admin,
                         fmt::format("submission explain {} --{}", number(id), released ? "release" : "withhold"));
    transaction.commit();
}

Mistakes common_mistakes(App& app, const Viewer& viewer, const ContestId& contest) {
    const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
    RightsReader reader{app, viewer};
    Mistakes mistakes;
    std::map<std::pair<ProblemId, std::string>, Mistake> by_input;
    for (Submission& submission :
         store::find_submissions(app.db(), {.contest = contest}, std::numeric_limits<int>::max())) {
        if (submission.ignored || submission.verdict == Verdict::compile_error || !has_failed(app, submission)) {
            continue;
        }
        const Rights rights = reader.rights_to(submission);
        const auto rules = store::explanation_rules(app.db(), submission.problem);
        if (!rights.name || !may_be_explained(rights, rules)) {
            continue;
        }
        const auto stored = fresh_explanation(app, submission);
        if (!stored && ++mistakes.pending <= most_asked_for_a_review) {
            ask_for_explanation(app, submission.id);
        }
        if (stored && stored->explanation && stored->explanation->example &&
            (!stored->explanation->from_hidden_test || rights.hidden_tests || rules.hidden_tests)) {
            Mistake& mistake = by_input
                                   .try_emplace({submission.problem, stored->explanation->example->input},
                                                Mistake{.explanation = *stored->explanation})
                                   .first->second;
            mistake.authors += std::ranges::count(mistake.submissions, submission.user, &Submission::user) == 0 ? 1 : 0;
            mistake.submissions.push_back(std::move(submission));
        }
    }
    for (auto& [input, mistake] : by_input) {
        mistakes.groups.push_back(std::move(mistake));
    }
    std::ranges::sort(mistakes.groups, std::greater{},
                      [](const Mistake& mistake) { return std::pair{mistake.authors, mistake.submissions.size()}; });
    return mistakes;
}

}  // namespace gavel::service
