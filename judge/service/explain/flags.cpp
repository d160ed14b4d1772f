#include "judge/service/explain/flags.hpp"

#include "judge/service/explain/explanations.hpp"
#include "judge/store/admin_actions.hpp"
#include "judge/store/disputed_inputs.hpp"
#include "judge/store/submissions.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr int most_listed_flags = 100;

}  // namespace

void flag_counterexample(App& app, const Viewer& viewer, SubmissionId id, std::string_view note) {
    const SubmissionView view = view_submission(app, viewer, id);
    if (!viewer.is(view.submission.user)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "Only its author can flag a submission's input.")};
    }
    if (!is_plain_line(note, longest_flag_note)) {
        throw bad_input("A note is one line of at most {0} characters.", longest_flag_note);
    }
    const auto explanation = view_explanation(app, viewer, view).explanation;
    if (!explanation || !explanation->example || explanation->example->validated) {
        throw Refused{refuse(Refusal::Kind::conflict, "This submission has no input that could be flagged.")};
    }
    store::Transaction transaction{app.db()};
    const Counterexample& example = *explanation->example;
    store::save_flag(app.db(), {id, example.input, example.omitted > 0, std::string{note}, viewer.now});
    transaction.commit();
}

bool is_flagged(App& app, SubmissionId id) {
    return store::has_flag(app.db(), id);
}

std::vector<store::Flag> flags_of(App& app, const Problem& problem) {
    return store::flags_of(app.db(), problem.id, most_listed_flags);
}

std::vector<DisputedInput> disputed_inputs_of(App& app, const Problem& problem) {
    return store::disputed_inputs(app.db(), problem.id);
}

void dismiss_flag(App& app, const Viewer& admin, const EditableProblem& problem, SubmissionId id) {
    store::Transaction transaction{app.db()};
    if (const auto submission = store::find_submission(app.db(), id);
        !submission || submission->problem != problem.id) {
        throw Refused{no_such_submission(number(id))};
    }
    store::delete_flag(app.db(), id);
    store::record_action(app.db(), admin, fmt::format("submission explain {} --dismiss-flag", number(id)));
    transaction.commit();
}

}  // namespace gavel::service
