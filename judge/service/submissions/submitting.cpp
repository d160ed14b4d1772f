#include "judge/service/submissions/submitting.hpp"

#include <set>

#include "judge/model/json.hpp"
#include "judge/model/permissions.hpp"
#include "judge/pipeline/calls/driver.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/submissions/placement.hpp"
#include "judge/service/submissions/sent_source.hpp"
#include "judge/store/contests/entrants.hpp"
#include "judge/store/contests/links.hpp"
#include "judge/store/contests/team_entries.hpp"
#include "judge/store/queue.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/unavailable.hpp"
#include "support/log.hpp"
#include "support/size_text.hpp"

namespace gavel::service {
namespace {

constexpr std::string_view default_language = "cpp";

struct CheckedDraft {
    Problem problem;
    Source source;
    Placement placement;
};

CheckedDraft check_draft(App& app, const Viewer& author, const Draft& draft) {
    if (!author.user) {
        throw Refused{refuse(Refusal::Kind::unauthenticated, "Log in first.")};
    }
    auto problem = problem_to_submit_to(app, author, draft.problem, draft.contest);
    const auto task = task_of(app, problem.id);
    const auto is_blank = [](const std::string& text) {
        return text.find_first_not_of(" \t\r\n") == std::string::npos;
    };
    if (!task->definition.output_only && is_blank(draft.source) &&
        std::ranges::all_of(draft.files, is_blank, &SourceFiles::value_type::second)) {
        throw bad_input("The source is empty.");
    }
    auto source = task->definition.output_only ? outputs_in(app.settings, app.languages, *task, draft)
                                               : program_in(app.settings, app.languages, draft);
    auto placement = place_submission(app, author, problem, source.language, draft.contest);
    return CheckedDraft{std::move(problem), std::move(source), std::move(placement)};
}

std::string rate_key(std::string_view action, const Viewer& author) {
    return fmt::format("{} {}", action, number(author.user->id));
}

void take_turn(App& app, const Viewer& author, std::string_view action, int per_minute) {
    if (!may(*author.user, Action::exceed_rate_limits)) {
        app.rate_limit.take(rate_key(action, author), per_minute, author.now);
    }
}

// The source is part of the key, so that a form which is edited and sent again is a new submission.
std::optional<std::string> once_key(const Viewer& author, const Draft& draft) {
    if (draft.once.empty()) {
        return std::nullopt;
    }
    return hash_of(fmt::format("{} {} {} {}\n{}", number(author.user->id), draft.once, draft.problem, draft.language,
                               draft.files.empty() ? draft.source : encode(draft.files)))
        .hex;
}

SubmissionId store_submission(App& app, const Viewer& author, const Draft& sent) {
    // Checked under the lock, so that no contest is created, changed or deleted before it is stored.
    store::Transaction transaction{app.db()};
    const CheckedDraft draft = check_draft(app, author, sent);
    const auto once = once_key(author, sent);
    if (const auto earlier = once ? store::find_by_once(app.db(), *once) : std::nullopt) {
        return *earlier;
    }
    take_turn(app, author, "submit", app.settings.limits.submissions_per_minute);
    const SubmissionId id = store::insert_submission(app.db(),
                                                     {.user = author.user->id,
                                                      .problem = draft.problem.id,
                                                      .contest = draft.placement.main,
                                                      .language = draft.source.language,
                                                      .submitted_at = author.now},
                                                     draft.source, once);
    for (const auto& contest : draft.placement.live) {
        store::enter(app.db(), contest, author.user->id);
        store::link_submission(app.db(), contest, id, false);
        store::share_with_team(app.db(), contest, id, author.user->id);
    }
    for (const auto& contest : draft.placement.past) {
        store::link_submission(app.db(), contest, id, !draft.placement.live.empty());
    }
    for (const auto& contest : draft.placement.virtual_runs) {
        store::share_with_virtual_team(app.db(), contest, id, author.user->id);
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
T trial_run(App& app, const Viewer& author, const Draft& draft, const Run& run) {
    const auto checked = check_draft(app, author, draft);
    if (checked.source.is_outputs()) {
        throw bad_input("This task takes outputs, so there is nothing to run.");
    }
    const Refusal broken = refuse(Refusal::Kind::unavailable, "The judge cannot run programs now. Tell your coach.");
    if (app.activity.trouble(Part::sandbox)) {
        throw Refused{broken};
    }
    const auto under_way = app.places.take(rate_key("run", author), 1);
    if (!under_way) {
        throw Refused{refuse(Refusal::Kind::conflict, "Wait for your last run to finish.")};
    }
    take_turn(app, author, "run", app.settings.limits.runs_per_minute);
    try {
        return run(*app.slots.borrow(), checked);
    } catch (const Refused&) {
        throw;
    } catch (const std::exception& error) {
        log::error("run failed user={} problem={}: {}", author.user->name, draft.problem, error.what());
        throw Refused{broken};
    }
}

}  // namespace

Source source_of(const config::Settings& settings, const std::vector<config::Language>& languages, const Draft& draft) {
    if (draft.source.size() > settings.limits.source.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "The source is larger than the limit of {0}.",
                             size_text(settings.limits.source))};
    }
    const config::Language* language = draft.language.empty() ? config::language_of_file(languages, draft.file_name)
                                                              : config::find_language(languages, draft.language);
    if (draft.language.empty() && (draft.file_name.empty() || draft.file_name == "-")) {
        language = config::find_language(languages, default_language);
    }
    if (language == nullptr) {
        std::vector<std::string_view> offered;
        for (const auto& known : languages) {
            if (known.installed) {
                offered.push_back(known.id);
            }
        }
        const std::string choice = fmt::to_string(fmt::join(offered, ", "));
        throw draft.language.empty()
            ? bad_input("The name {0} tells no language. Choose one of: {1}.", draft.file_name, choice)
            : bad_input("There is no language {0}. Choose one of: {1}.", draft.language, choice);
    }
    if (!language->installed) {
        throw bad_input("{0} is not installed on this judge; it needs the package {1}.", language->name,
                        language->package);
    }
    return Source{.language = language->id, .bytes = draft.source};
}

SubmissionId submit(App& app, const Viewer& author, const Draft& draft) {
    try {
        return store_submission(app, author, draft);
    } catch (const store::Unavailable& error) {
        log::error("submission not stored user={}: {}", author.user->name, error.what());
        throw Refused{refuse(Refusal::Kind::unavailable, "Your submission was not saved: {0}. Try again in a moment.",
                             error.what())};
    }
}

Result run_on_samples(App& app, const Viewer& author, const Draft& draft) {
    return trial_run<Result>(app, author, draft, [&](pipeline::Pipeline& slot, const CheckedDraft& checked) {
        Task task = *task_of(app, checked.problem.id);
        std::erase_if(task.tests, [](const Test& test) { return !test.info.sample; });
        task.definition.groups.clear();
        if (task.tests.empty()) {
            throw bad_input("This problem has no samples.");
        }
        return slot.judge(task, checked.source, {.coverage = pipeline::Coverage::every_test});
    });
}

RunResult run_on_input(App& app, const Viewer& author, const Draft& draft, std::string_view input) {
    if (input.size() > app.settings.limits.run_input.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "The input is larger than the limit of {0}.",
                             size_text(app.settings.limits.run_input))};
    }
    return trial_run<RunResult>(app, author, draft, [&](pipeline::Pipeline& slot, const CheckedDraft& checked) {
        const auto task = task_of(app, checked.problem.id);
        if (task->definition.checker && task->definition.checker->communication) {
            throw bad_input("A program for this problem runs only together with the judge's manager.");
        }
        const TemporaryDirectory folder;
        const auto file = folder.path() / "input";
        const auto& calls = task->definition.calls;
        write_file(file, calls ? pipeline::driver_input(*calls, input) : std::string{input});
        return slot.run(*task, checked.source, file);
    });
}

}  // namespace gavel::service
