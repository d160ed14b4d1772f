#include "judge/service/submissions/submitting.hpp"

#include <set>

#include "judge/model/permissions.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/queue.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/unavailable.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr std::string_view default_language = "cpp";

struct CheckedDraft {
    Problem problem;
    Source source;
    Placement placement;
};

OrRefusal<CheckedDraft> check_draft(App& app, const Viewer& author, const Draft& draft) {
    if (!author.user) {
        return refuse(Refusal::Kind::unauthenticated, "Log in first.");
    }
    auto problem = problem_to_submit_to(app, author, draft.problem, draft.contest);
    if (!problem) {
        return problem.error();
    }
    if (draft.source.find_first_not_of(" \t\r\n") == std::string::npos) {
        return refuse(Refusal::Kind::invalid, "The source is empty.");
    }
    auto source = source_of(app.settings, app.languages, draft);
    if (!source) {
        return source.error();
    }
    auto placement = place_submission(app, author, *problem, source->language, draft.contest);
    if (!placement) {
        return placement.error();
    }
    return CheckedDraft{std::move(*problem), std::move(*source), std::move(*placement)};
}

std::string rate_key(std::string_view action, const Viewer& author) {
    return fmt::format("{} {}", action, number(author.user->id));
}

OrRefusal<> take_turn(App& app, const Viewer& author, std::string_view action, int per_minute) {
    return may(*author.user, Action::exceed_rate_limits)
               ? OrRefusal<>{}
               : app.rate_limit.take(rate_key(action, author), per_minute, author.now);
}

// The source is part of the key, so that a form which is edited and sent again is a new submission.
std::optional<std::string> once_key(const Viewer& author, const Draft& draft) {
    if (draft.once.empty()) {
        return std::nullopt;
    }
    return hash_of(fmt::format("{} {} {} {}\n{}", number(author.user->id), draft.once, draft.problem, draft.language,
                               draft.source))
        .hex;
}

OrRefusal<SubmissionId> store_submission(App& app, const Viewer& author, const Draft& sent) {
    // Checked under the lock, so that no contest is created, changed or deleted before it is stored.
    store::Transaction transaction{app.db()};
    const auto checked = check_draft(app, author, sent);
    if (!checked) {
        return checked.error();
    }
    const CheckedDraft& draft = *checked;
    const auto once = once_key(author, sent);
    if (const auto earlier = once ? store::find_by_once(app.db(), *once) : std::nullopt) {
        return *earlier;
    }
    if (const auto turn = take_turn(app, author, "submit", app.settings.limits.submissions_per_minute); !turn) {
        return turn.error();
    }
    const SubmissionId id = store::insert_submission(app.db(),
                                                     {.user = author.user->id,
                                                      .problem = draft.problem.id,
                                                      .contest = draft.placement.main,
                                                      .language = draft.source.language,
                                                      .submitted_at = author.now},
                                                     draft.source.bytes, once);
    for (const auto& contest : draft.placement.live) {
        store::enter(app.db(), contest, author.user->id);
        store::link_submission(app.db(), contest, id, false);
    }
    for (const auto& contest : draft.placement.past) {
        store::link_submission(app.db(), contest, id, !draft.placement.live.empty());
    }
    for (const auto& homework : draft.placement.homework) {
        store::link_submission(app.db(), homework, id, false);
    }
    if (draft.placement.for_exam) {
        store::reserve_for_exam(app.db(), id);
    }
    store::enqueue(app.db(), id, author.user->id, author.now);
    transaction.commit();
    log::info("submitted submission={} user={} problem={}", number(id), author.user->name, draft.problem.id);
    return id;
}

template <typename T, typename Run>
OrRefusal<T> trial_run(App& app, const Viewer& author, const Draft& draft, const Run& run) {
    const auto checked = check_draft(app, author, draft);
    if (!checked) {
        return checked.error();
    }
    Refusal broken = refuse(Refusal::Kind::unavailable, "The judge cannot run programs now. Tell your coach.");
    if (app.activity.trouble(Part::sandbox)) {
        return broken;
    }
    const auto under_way = app.places.take(rate_key("run", author), 1);
    if (!under_way) {
        return refuse(Refusal::Kind::conflict, "Wait for your last run to finish.");
    }
    if (const auto turn = take_turn(app, author, "run", app.settings.limits.runs_per_minute); !turn) {
        return turn.error();
    }
    try {
        return run(*app.slots.borrow(), *checked);
    } catch (const std::exception& error) {
        log::error("run failed user={} problem={}: {}", author.user->name, draft.problem, error.what());
        return broken;
    }
}

}  // namespace

OrRefusal<Source> source_of(const config::Settings& settings, const std::vector<config::Language>& languages,
                            const Draft& draft) {
    if (draft.source.size() > settings.limits.source.bytes) {
        return refuse(Refusal::Kind::too_large, "The source is larger than the limit of {0} KiB.",
                      settings.limits.source.in_kib());
    }
    const config::Language* language = draft.language.empty() ? config::language_of_file(languages, draft.file_name)
                                                              : config::find_language(languages, draft.language);
    if (language == nullptr && draft.language.empty()) {
        language = config::find_language(languages, default_language);
    }
    if (language == nullptr) {
        std::vector<std::string_view> offered;
        for (const auto& known : languages) {
            if (known.installed) {
                offered.push_back(known.id);
            }
        }
        return refuse(Refusal::Kind::invalid, "There is no language {0}. Choose one of: {1}.", draft.language,
                      fmt::format("{}", fmt::join(offered, ", ")));
    }
    if (!language->installed) {
        return refuse(Refusal::Kind::invalid, "{0} is not installed on this judge; it needs the package {1}.",
                      language->name, language->package);
    }
    return Source{.language = language->id, .bytes = draft.source};
}

OrRefusal<SubmissionId> submit(App& app, const Viewer& author, const Draft& draft) {
    try {
        return store_submission(app, author, draft);
    } catch (const store::Unavailable& error) {
        log::error("submission not stored user={}: {}", author.user->name, error.what());
        return refuse(Refusal::Kind::unavailable, "Your submission was not saved: {0}. Try again in a moment.",
                      error.what());
    }
}

OrRefusal<Result> run_on_samples(App& app, const Viewer& author, const Draft& draft) {
    return trial_run<Result>(app, author, draft, [&](pipeline::Pipeline& slot, const CheckedDraft& checked) {
        Task task = *task_of(app, checked.problem.id);
        std::erase_if(task.tests, [](const Test& test) { return !test.info.sample; });
        task.definition.groups.clear();
        if (task.tests.empty()) {
            return OrRefusal<Result>{refuse(Refusal::Kind::invalid, "This problem has no samples.")};
        }
        return OrRefusal<Result>{slot.judge(task, checked.source, {.coverage = pipeline::Coverage::every_test})};
    });
}

OrRefusal<RunResult> run_on_input(App& app, const Viewer& author, const Draft& draft, std::string_view input) {
    if (input.size() > app.settings.limits.run_input.bytes) {
        return refuse(Refusal::Kind::too_large, "The input is larger than the limit of {0} KiB.",
                      app.settings.limits.run_input.in_kib());
    }
    return trial_run<RunResult>(app, author, draft, [&](pipeline::Pipeline& slot, const CheckedDraft& checked) {
        const TemporaryDirectory folder;
        const auto file = folder.path() / "input";
        write_file(file, input);
        return slot.run(*task_of(app, checked.problem.id), checked.source, file);
    });
}

}  // namespace gavel::service
