#include "judge/service/contests/importing.hpp"

#include <algorithm>
#include <utility>

#include "judge/contest/api/feed.hpp"
#include "judge/contest/colour.hpp"
#include "judge/model/dates.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/service/contests/settings.hpp"
#include "judge/service/problems/packages/corrections.hpp"
#include "judge/service/problems/packages/installing.hpp"
#include "judge/service/problems/packages/shared_testlib.hpp"
#include "judge/store/contests/records.hpp"
#include "judge/store/problems.hpp"
#include "problems/contest_listing.hpp"
#include "problems/names.hpp"

namespace gavel::service {
namespace {

void check_feed_size(std::uintmax_t bytes) {
    if (bytes > max_feed_size.bytes) {
        throw Refused{refuse(Refusal::Kind::too_large, "A feed may be at most {0} MB.", max_feed_size.in_mib())};
    }
}

std::string import_action(std::string_view id, const ContestForm& changes) {
    return fmt::format("contest import --id {}{}", id, as_flags(contest_settings(), changes));
}

// Saves the feed's contest, whose problems have been mapped, and counts its ghosts.
void save_with_ghosts(App& app, const Admin& admin, const contest::ImportedFeed& feed, ContestForm form,
                      ContestImport& done) {
    auto contest = feed.record.contest;
    contest.id = done.id;
    contest.has_ghosts = contest.thawed = true;
    form.problems = form.problems == "" ? std::nullopt : form.problems;
    save_with_form(app, admin, contest, form);
    store::insert_ghosts(app.db(), contest.id, feed.record);
    done.teams = feed.record.entrants.size();
    done.submissions = feed.record.attempts.size();
    done.notes.insert(done.notes.end(), feed.warnings.begin(), feed.warnings.end());
}

class FolderImporter {
public:
    FolderImporter(App& app, const Admin& admin, std::string_view id, ContestForm changes, const Reporter& report)
        : app_{app}, admin_{admin}, form_{std::move(changes)}, report_{report}, done_{.id = ContestId{id}} {}

    // Refuses what it can before the problems, which may take minutes.
    void begin(const problems::ContestListing& listing) {
        listed_ = listing.problems;
        done_.id = done_.id.empty() ? listing.id : done_.id;
        require_new_contest_id(app_, done_.id);
        if (listing.event_feed) {
            check_feed_size(std::filesystem::file_size(*listing.event_feed));
            feed_ = contest::read_feed(read_file(*listing.event_feed));
        } else {
            take_settings(listing);
        }
        if (form_.start) {
            std::ignore = dates::parse_time(*form_.start, admin_.now, app_.settings.time_zone);
        } else if (!feed_) {
            require_start(form_);
        }
    }

    void take(problems::Package package, problems::ReadingProgress progress) {
        const auto listed =
            listed_.empty() ? problems::ListedProblem{.id = package.id} : listed_.at(progress.number - 1);
        const ProblemId id = package.id = id_beside_others(app_, package);
        const Message heading = say("Installing {0} ({1} of {2})", id, progress.number, progress.total);
        report_(heading);
        try {
            ready_.emplace_back(listed, prepare_package(app_, std::move(package), {}, [&](const Message& step) {
                                    report_(say("{0}: {1}", heading, step));
                                }));
        } catch (const Refused& error) {
            skip(say("{0}: {1}", id, error.refusal));
        }
    }

    void skip(const Message& why) { done_.problems.refusals.push_back(why); }

    [[nodiscard]] ContestImport finish(const ContestForm& typed) {
        if (ready_.empty()) {
            throw bad_input("Nothing was imported: {0}", first_few(done_.problems.refusals, "\n"));
        }
        as_admin_action(app_, admin_, import_action(done_.id, typed), [&] {
            require_new_contest_id(app_, done_.id);
            for (const auto& [listed, package] : ready_) {
                done_.problems.imported.push_back(save_package(app_, as_teacher(admin_), package));
            }
            feed_ ? save_from_feed(*feed_) : save_from_listing();
        });
        return std::move(done_);
    }

private:
    void take_settings(const problems::ContestListing& listing) {
        const auto fill = [](std::optional<std::string>& setting, const std::string& value) {
            if (!setting && !value.empty()) {
                setting = value;
            }
        };
        fill(form_.title, listing.title);
        fill(form_.start, listing.start);
        fill(form_.rules, listing.scored ? "ioi" : "");
        fill(form_.penalty, listing.penalty);
        fill(form_.freeze, listing.freeze);
        fill(form_.duration, listing.duration);
        // The hours in which CMS's entrants could begin are of no use to a training.
        fill(form_.duration, listing.time_per_entrant);
        fill(form_.duration, length_between(listing.start, listing.end));
        if (!form_.duration) {
            form_.duration = "5h";
            done_.notes.push_back(say("The folder gives no length, so the contest lasts five hours."));
        }
    }

    // Empty unless it is a day at most: a server for practice stays open for years.
    [[nodiscard]] std::string length_between(const std::string& start, const std::string& end) const {
        const auto length = unless_refused([&] {
            return dates::parse_time(end, admin_.now, "UTC").time - dates::parse_time(start, admin_.now, "UTC").time;
        });
        return length > dates::Duration::zero() && length <= std::chrono::days{1} ? dates::format_duration(*length)
                                                                                  : "";
    }

    void save_from_listing() {
        // One that is already over has no results to reveal. Any other will freeze as usual.
        contest::Contest contest{.id = done_.id, .thawed = true};
        for (const auto& [listed, package] : ready_) {
            contest.problems.push_back({.label = listed.label,
                                        .id = package.id,
                                        .title = package.task.definition.title,
                                        .colour = contest::colour_from(listed.colour)});
        }
        save_with_form(app_, admin_, contest, form_);
    }

    // A judge's feed may number its problems, so the label serves where the id does not.
    void save_from_feed(contest::ImportedFeed& feed) {
        auto& problems = feed.record.contest.problems;
        for (const auto& [listed, package] : ready_) {
            const auto by_id = std::ranges::find(feed.problem_ids, listed.id);
            const auto found = by_id != feed.problem_ids.end()
                                   ? problems.begin() + (by_id - feed.problem_ids.begin())
                                   : std::ranges::find(problems, listed.label, &contest::Problem::label);
            if (found == problems.end() || !found->id.empty()) {
                done_.notes.push_back(say("The feed has no problem {0}, so it is not in the contest.", package.id));
                continue;
            }
            found->id = package.id;
            found->colour = found->colour.empty() ? contest::colour_from(listed.colour) : found->colour;
        }
        save_with_ghosts(app_, admin_, feed, form_, done_);
    }

    App& app_;
    const Admin& admin_;
    ContestForm form_;
    const Reporter& report_;
    std::vector<problems::ListedProblem> listed_;
    std::optional<contest::ImportedFeed> feed_;
    std::vector<std::pair<problems::ListedProblem, ReadyPackage>> ready_;
    ContestImport done_;
};

}  // namespace

ContestImport import_feed(App& app, const Admin& admin, std::string_view id, std::string_view feed,
                          const ContestForm& changes) {
    check_feed_size(feed.size());
    auto imported = contest::read_feed(feed);
    ContestImport done{.id = id.empty() ? problems::id_from(imported.record.contest.id) : ContestId{id}};
    as_admin_action(app, admin, import_action(done.id, changes), [&] {
        require_new_contest_id(app, done.id);
        for (std::size_t i = 0; i < imported.problem_ids.size(); ++i) {
            // A past contest opens its problems, so a hidden one is mapped only when the coach says so.
            if (const auto local = store::find_problem(app.db(), imported.problem_ids[i]); local && !local->hidden) {
                imported.record.contest.problems[i].id = local->id;
            }
        }
        save_with_ghosts(app, admin, imported, changes, done);
    });
    return done;
}

ContestImport import_contest(App& app, const Admin& admin, std::string_view id, const std::filesystem::path& source,
                             const ContestForm& changes, const Reporter& report) {
    const TemporaryDirectory staging = app.cache().workspace();
    FolderImporter importer{app, admin, id, changes, report};
    problems::read_contest(source, staging.path(), {.testlib = shared_testlib(app, staging.path())},
                           std::bind_front(&FolderImporter::begin, &importer),
                           {.take = std::bind_front(&FolderImporter::take, &importer),
                            .skip = [&](const Refusal& why, auto /*progress*/) { importer.skip(why); }});
    return importer.finish(changes);
}

}  // namespace gavel::service
