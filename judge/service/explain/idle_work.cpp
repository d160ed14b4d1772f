#include "judge/service/explain/idle_work.hpp"

#include <algorithm>

#include "judge/service/access.hpp"
#include "judge/service/explain/drawings.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// An older submission, as in a rejudge, is explained only when someone looks at it.
constexpr std::chrono::minutes freshness{10};
// A slow one keeps its thread while it waits for quicker ones.
constexpr int most_parked_explanations = 16;

bool is_worth_preparing(App& app, const Submission& submission) {
    const Viewer author = viewer_for(store::find_user(app.db(), submission.user_name), current_time());
    return author.now - submission.submitted_at < freshness &&
           store::explanation_rules(app.db(), submission.problem).enabled &&
           rights_to(app, author, submission).explanation;
}

std::optional<SubmissionId> submission_in(const store::Topic& topic) {
    const SubmissionId id{parse_number<std::int64_t>(topic.substr(topic.find('/') + 1)).value_or(0)};
    return topic == store::topic::submission(id) ? std::optional{id} : std::nullopt;
}

// The newest goes first among those that nobody is looking at.
void queue_explanation(App& app, SubmissionId id, bool viewed) {
    const std::int64_t priority = viewed ? std::numeric_limits<std::int64_t>::max() : number(id);
    app.idle_work.add(fmt::format("explaining submission {}", number(id)), priority,
                      [&app, id, viewed](const std::stop_token& stop) {
                          const auto submission = store::find_submission(app.db(), id);
                          if (submission && (viewed || is_worth_preparing(app, *submission))) {
                              explain_submission(app, *submission, viewed, stop);
                          }
                      });
}

void queue_drawings(App& app) {
    app.idle_work.add("drawing the samples", 0, [&app](const std::stop_token& stop) {
        if (!app.activity.trouble(Part::sandbox)) {
            draw_samples(app, stop);
        }
    });
}

}  // namespace

void ask_for_explanation(App& app, SubmissionId id) {
    app.explanation_turns.mark_viewed(id);
    queue_explanation(app, id, true);
}

IdleWork::IdleWork(App& app)
    : subscription_{app.events.subscribe([&app](const store::Topic& topic) {
          if (const auto id = submission_in(topic)) {
              queue_explanation(app, *id, false);
          } else if (topic == store::topic::problems) {
              queue_drawings(app);
          }
      })},
      crew_{app.idle_work.start(app.settings.slots + most_parked_explanations)} {
    queue_drawings(app);
}

}  // namespace gavel::service
