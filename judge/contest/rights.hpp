// What a viewer may have of a problem, a submission or a contest at one moment. Nothing is open unless a rule in
// rights.cpp opens it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "judge/contest/virtual_run.hpp"
#include "judge/model/permissions.hpp"

namespace gavel {

// A contest belongs to its classes, unless it is open to the whole site.
[[nodiscard]] bool may(const Viewer& viewer, Action action, const contest::Contest& contest);

}  // namespace gavel

namespace gavel::contest {

// How the viewer stands to one contest, exam or homework.
struct Participation {
    const Contest* work = nullptr;
    bool entrant = false;  // Named, a student of one of its classes, or already taking part.
    Terms terms;
    bool running_virtually = false;
    bool shut_out = false;  // A visitor, on a site that shows visitors no contests.
};

struct WorkRights {
    bool existence = false;      // With its title, times and rules.
    bool participation = false;  // Asking questions, and a virtual run.
    bool board = false;          // With its announcements, and its objects in the Contest API.
    bool labels = false;         // That it has problems A, B and so on.
    bool titles = false;         // Which problems those are.
    bool review = false;         // With the reveal.
    bool all_work = false;       // The true board, with every entrant's real name.
};

[[nodiscard]] WorkRights rights_to(const Viewer& viewer, const Participation& part);

struct ProblemFacts {
    bool hidden = true;
    bool owned = false;                // The viewer may edit it.
    bool solved = false;               // By the viewer, with a verdict that she may see.
    bool opened_before = false;        // By deleted work, whose submissions to it the viewer wrote or oversaw.
    std::vector<Participation> works;  // All that have the problem.
    const Contest* exam = nullptr;     // The one that the viewer is sitting, whichever problems it has.
};

// Who set a work for which a submission was taken. It outlasts the work.
struct Setter {
    std::vector<ClassId> classes;  // None for a contest that is open to all.
    bool in_time = false;          // A submission that is in time for no work is practice.
};

struct SubmissionFacts {
    UserId author{};
    std::vector<Membership> author_classes;
    bool author_owns_problem = false;
    Time sent;
    std::vector<Participation> holders;  // The works that took it.
    std::vector<Setter> setters;
    bool by_team_mate = false;  // It was sent for a team that the viewer was in.
};

struct Rights {
    // Of the problem.
    bool statement = false;
    bool submitting = false;
    bool editorial = false;
    bool earlier_code = false;  // The viewer's drafts, and what she sent before an exam.
    bool help = false;          // Whatever hints at a solution. Explanations and the editorial need it.
    bool tags = false;          // With the difficulty.
    bool visibility = false;    // Whether it is hidden.
    bool hidden_tests = false;  // Their names, times and details, and the causes of judge errors.

    // Of the submission.
    bool existence = false;
    bool name = false;         // The author's real one.
    bool verdict = false;      // With the score and each test's verdict.
    bool samples = false;      // Without the verdict: that it has been judged, and how it did on the samples.
    bool source = false;       // With compiler messages and output on samples.
    bool explanation = false;  // Where the problem's owner allows them.
    bool commenting = false;
};

// `submission` is one to that problem, or null.
[[nodiscard]] Rights rights_to(const Viewer& viewer, const ProblemFacts& problem,
                               const SubmissionFacts* submission = nullptr);

// Whether the viewer may know the real name of another member of these classes.
[[nodiscard]] bool may_know_name(const Viewer& viewer, std::span<const Membership> classes);

// While some of these works show their entrants only samples: from when submissions fall under that.
[[nodiscard]] std::optional<Time> blind_since(std::span<const Contest* const> works, Time now);

// A record as those without the right to all its work may know it, the freeze aside. `blind` has blind_since() for each
// of its problems: an open contest, or upsolving, must not tell a second account what another contest withholds.
[[nodiscard]] Record public_record(Record record, std::span<const std::optional<Time>> blind, Time now);

// With no more of its problems than those rights show.
[[nodiscard]] Contest as_shown(Contest contest, const WorkRights& rights);

}  // namespace gavel::contest
