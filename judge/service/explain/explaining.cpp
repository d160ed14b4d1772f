#include "judge/service/explain/explaining.hpp"

#include "judge/explain/explain.hpp"
#include "judge/service/explain/drawings.hpp"
#include "judge/service/explain/task_facts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/store/disputed_inputs.hpp"
#include "judge/store/explanations.hpp"
#include "judge/store/submissions.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr int most_known_counterexamples = 12;
// An explanation that has had slots for this long waits for the quicker ones.
constexpr std::chrono::seconds quick_explanation{3};

// A submission's place among the explanations under way.
class TurnTaker {
public:
    TurnTaker(App& app, SubmissionId id, bool viewed) : app_{app}, id_{id} { app.explanation_turns.join(id, viewed); }
    ~TurnTaker() { app_.explanation_turns.leave(id_); }
    TurnTaker(const TurnTaker&) = delete;
    TurnTaker& operator=(const TurnTaker&) = delete;

    // For one thread.
    explain::SlotLender lender(const std::stop_token& stop) {
        return {.borrow = [this, stop] { return borrow(stop); },
                .wanted = [this] { return app_.slots.wanted() || app_.explanation_turns.must_yield(id_); },
                .stop = stop};
    }

private:
    using Clock = std::chrono::steady_clock;

    std::shared_ptr<pipeline::Pipeline> borrow(const std::stop_token& stop) {
        if (spent_ > quick_explanation) {
            app_.explanation_turns.mark_slow(id_);
        }
        app_.explanation_turns.await(id_, stop);
        SlotPool::Lease lease = app_.slots.borrow(Urgency::idle);
        const auto give_back = lease.get_deleter();
        return {lease.release(), [this, give_back, since = Clock::now()](pipeline::Pipeline* slot) {
                    // Time that was lost to a verdict says nothing about this search.
                    spent_ += app_.slots.wanted() ? Clock::duration{} : Clock::now() - since;
                    give_back(slot);
                }};
    }

    App& app_;
    SubmissionId id_;
    Clock::duration spent_{};
};

explain::Voting voting_on(App& app, const ProblemId& problem, const std::string& revision) {
    const auto voters = [&app, problem] {
        const store::Transaction snapshot{app.db(), store::Transaction::Mode::read};
        std::vector<Source> sources;
        for (const SubmissionId id : store::voting_submissions(app.db(), problem, explain::most_voters)) {
            sources.push_back(store::load_source(app.db(), id));
        }
        return sources;
    };
    const auto tell_the_teacher = [&app, problem, revision](const DisputedInput& dispute) {
        store::Transaction transaction{app.db()};
        store::save_disputed_input(app.db(), problem, revision, dispute);
        transaction.commit();
    };
    return {voters, tell_the_teacher};
}

std::optional<Explanation> explain_result(App& app, const explain::SlotLender& lender, const ProblemId& problem,
                                          const Source& source, const Result& result) {
    if (source.is_outputs() || !explain::wants_explaining(result.verdict)) {
        return std::nullopt;
    }
    const std::string revision = store::explained_revision(app.db(), problem);
    const auto task = task_of(app, problem);
    const auto facts = result.verdict == Verdict::compile_error ? std::make_shared<const explain::TaskFacts>()
                                                                : task_facts_of(app, problem, *task);
    const auto known = [&] { return store::common_counterexamples(app.db(), revision, most_known_counterexamples); };
    try {
        return explain::explain_verdict(
            lender, {app.languages, *task, *facts, source, result, app.settings.limits.explanation_time, known,
                     voting_on(app, problem, revision)});
    } catch (const pipeline::BrokenProblem& error) {
        log::warning("cannot explain a verdict on {}: {}", problem, error.what());
        return std::nullopt;
    }
}

}  // namespace

explain::SlotLender idle_slots(App& app, const std::stop_token& stop) {
    return {.borrow = [&app] { return std::shared_ptr<pipeline::Pipeline>{app.slots.borrow(Urgency::idle)}; },
            .wanted = [&app] { return app.slots.wanted(); },
            .stop = stop};
}

bool has_failed(App& app, const Submission& submission) {
    if (!submission.verdict || submission.language == outputs_language ||
        !explain::wants_explaining(*submission.verdict)) {
        return false;
    }
    const auto result = submission.overridden ? store::result_of(app.db(), submission.id) : std::nullopt;
    return !submission.overridden || (result && explain::wants_explaining(result->verdict));
}

std::optional<Explanation> explain_source(App& app, const ProblemId& problem, const Source& source,
                                          const Result& result) {
    explain::SlotLender lender = idle_slots(app, {});
    lender.alone = true;
    return explain_result(app, lender, problem, source, result);
}

void explain_submission(App& app, const Submission& submission, bool viewed, const std::stop_token& stop) {
    // These are read first, so that a change during the work leaves its product stale.
    const std::string revision = store::explained_revision(app.db(), submission.problem);
    const auto judging = store::judging_of(app.db(), submission.id);
    if (!judging || !has_failed(app, submission) || store::find_explanation(app.db(), submission.id, revision)) {
        return;
    }
    TurnTaker turns{app, submission.id, viewed};
    const auto explanation =
        explain_result(app, turns.lender(stop), submission.problem, store::load_source(app.db(), submission.id),
                       store::result_of(app.db(), submission.id).value());
    if (explanation && explanation->example && !explanation->example->description) {
        draw_input(app, submission.problem, explanation->example->input, stop);
    }
    if (!stop.stop_requested()) {
        store::Transaction transaction{app.db()};
        store::save_explanation(app.db(), submission.id, *judging, revision, explanation);
        transaction.commit();
    }
}

}  // namespace gavel::service
