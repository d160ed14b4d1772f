#include "judge/service/explain/idle_work.hpp"

#include <algorithm>
#include <cstdlib>

#include "judge/service/contests/admission.hpp"
#include "judge/service/explain/backlog.hpp"
#include "judge/service/explain/drawings.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/explain/hardening.hpp"
#include "judge/store/submissions.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

// An older submission, as in a rejudge, is explained only when someone looks at it.
constexpr std::chrono::minutes freshness{10};

bool is_worth_preparing(App& app, const Submission& submission) {
    const Viewer visitor{.now = current_time()};
    return visitor.now - submission.submitted_at < freshness &&
           store::explanation_rules(app.db(), submission.problem).enabled &&
           !is_contested(app, visitor, submission.problem);
}

std::optional<SubmissionId> submission_in(const store::Topic& topic) {
    const SubmissionId id{std::atoll(topic.substr(topic.find('/') + 1).c_str())};
    return topic == store::topic::submission(id) ? std::optional{id} : std::nullopt;
}

}  // namespace

IdleWork::IdleWork(App& app)
    : app_{app}, subscription_{app.events.subscribe([this, &backlog = app.state<Backlog>()](const store::Topic& topic) {
          if (const auto id = submission_in(topic)) {
              backlog.add({*id});
          } else if (topic == store::topic::problems) {
              problems_changed_ = true;
              backlog.changed.ring();
          }
      })} {
    // Half of the slots at most, so that a new submission usually finds a free one.
    for (int i = 0; i < std::max(app.settings.slots / 2, 1); ++i) {
        threads_.emplace_back([this](const std::stop_token& stop) { explain_backlog(stop); });
    }
    threads_.emplace_back([&app](const std::stop_token& stop) { serve_hardening_requests(app, stop); });
}

void IdleWork::explain_backlog(const std::stop_token& stop) {
    auto& backlog = app_.state<Backlog>();
    while (!stop.stop_requested()) {
        const auto mark = backlog.changed.mark();
        const auto item = backlog.take();
        try {
            if (item) {
                const auto submission = store::find_submission(app_.db(), item->id);
                if (submission && (item->viewed || is_worth_preparing(app_, *submission))) {
                    explain_submission(app_, *submission, stop);
                }
            } else if (!app_.activity.trouble(Part::sandbox) && problems_changed_.exchange(false)) {
                draw_samples(app_, stop);
            } else {
                backlog.changed.wait(mark, stop, std::chrono::minutes{1});
            }
        } catch (const std::exception& error) {
            log::warning("cannot explain or draw: {}", error.what());
            pause_for(std::chrono::seconds{1}, stop);
        }
        if (item) {
            backlog.finish(item->id);
        }
    }
}

}  // namespace gavel::service
