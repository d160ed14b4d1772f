// Stored submissions: listing, rejudging, ignoring and overriding.
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/json/array.hpp>
#include <unistd.h>

#include <limits>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/results.hpp"
#include "judge/service/judging/rejudging.hpp"
#include "judge/service/submissions/moderation.hpp"
#include "judge/service/submissions/result_json.hpp"
#include "judge/service/submissions/submissions.hpp"

namespace gavel::cli {
namespace {

constexpr int default_listed_submissions = 50;
constexpr int most_listed_submissions = 1'000'000;

std::optional<SubmissionId> submission_argument(const Invocation& call, std::string_view name) {
    const auto id = call.integer(name, 1, std::numeric_limits<std::int64_t>::max());
    return id ? std::optional{SubmissionId{*id}} : std::nullopt;
}

std::optional<Verdict> verdict_argument(const Invocation& call, std::string_view name) {
    const auto code = call.option(name);
    const auto verdict = verdict_from(boost::to_upper_copy(code.value_or("")));
    if (code && !verdict) {
        throw bad_input("There is no verdict {}. Choose one of: {}.", *code,
                        fmt::to_string(fmt::join(verdict_codes, " ")));
    }
    return verdict;
}

std::string verdict_text(const std::optional<Verdict>& verdict) {
    return verdict ? std::string{code_of(*verdict)} : "-";
}

boost::json::value verdict_json(const std::optional<Verdict>& verdict) {
    return verdict ? boost::json::value(code_of(*verdict)) : boost::json::value();
}

void print_rejudge(const Invocation& call, const service::RejudgeView& view, bool dry_run) {
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"SUBMISSION", "USER", "PROBLEM", "BEFORE", "AFTER"}};
    for (const VerdictChange& change : view.changes) {
        items.push_back(boost::json::object{{"id", number(change.submission)},
                                            {"user", change.user_name},
                                            {"problem", change.problem},
                                            {"before", verdict_json(change.before)},
                                            {"after", code_of(change.after)}});
        rows.push_back({std::to_string(number(change.submission)), change.user_name, change.problem,
                        fmt::format("{} {:g}", verdict_text(change.before), change.score_before),
                        fmt::format("{} {:g}", code_of(change.after), change.score_after)});
    }
    if (call.json()) {
        print_json(boost::json::object{{"submissions", view.rejudge.total}, {"applied", !dry_run}, {"changes", items}});
        return;
    }
    if (!view.changes.empty()) {
        print_table(rows);
    }
    fmt::print("Judged {} again; {} {}.\n", counted(view.rejudge.total, "submission"), view.changes.size(),
               dry_run ? "would change" : "changed");
}

Exit rejudge(Invocation& call) {
    service::App& app = call.app();
    const bool dry_run = call.flag("--dry-run");
    const service::RejudgeScope scope{.submission = submission_argument(call, "--submission"),
                                      .problem = call.option("--problem"),
                                      .contest = call.option("--contest")};
    if (scope.submission.has_value() == (scope.problem || scope.contest)) {
        throw bad_input("Give --problem ID, --contest ID or --submission N.");
    }
    const RejudgeId id =
        service::start_rejudge(app, the_judge(), service::allowed_scope(app, the_judge(), scope), dry_run);
    const bool terminal = ::isatty(STDERR_FILENO) != 0;
    service::await_rejudge(app, id, [&](const Rejudge& progress) {
        if (terminal) {
            fmt::print(stderr, "Judged {} of {}{}", progress.finished, progress.total,
                       progress.finished < progress.total ? "\r" : "\r\x1b[K");
        }
    });
    const auto view = service::view_rejudge(app, the_judge(), id);
    if (dry_run) {
        service::decide_rejudge(app, the_judge(), service::own_rejudge(app, the_judge(), id), false);
    }
    print_rejudge(call, view, dry_run);
    return Exit::success;
}

Exit submission_list(Invocation& call) {
    const SubmissionFilter filter{.user_name = call.option("--user"),
                                  .problem = call.option("--problem"),
                                  .contest = call.option("--contest"),
                                  .verdict = verdict_argument(call, "--verdict")};
    const auto count = call.integer("--count", 1, most_listed_submissions).value_or(default_listed_submissions);
    const auto page = service::list_submissions(call.app(), the_judge(), filter, static_cast<int>(count));
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"ID", "USER", "PROBLEM", "LANGUAGE", "VERDICT", ""}};
    for (const Submission& s : page.submissions) {
        items.push_back(boost::json::object{{"id", number(s.id)},
                                            {"user", s.user_name},
                                            {"problem", s.problem},
                                            {"status", name_of(s.status)},
                                            {"verdict", verdict_json(s.verdict)},
                                            {"ignored", s.ignored}});
        rows.push_back({std::to_string(number(s.id)), s.user_name, s.problem, s.language,
                        std::string{s.verdict ? code_of(*s.verdict) : name_of(s.status)},
                        s.ignored      ? "ignored"
                        : s.overridden ? "overridden"
                                       : ""});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit submission_show(Invocation& call) {
    const SubmissionId id = submission_argument(call, "N").value();
    const auto view = service::view_submission(call.app(), the_judge(), id);
    if (call.flag("--source")) {
        for (const auto& [name, bytes] : service::submitted_files(call.app(), the_judge(), id).files()) {
            print_bytes(name.empty() ? bytes : fmt::format("==> {} <==\n{}\n", name, bytes));
        }
        return Exit::success;
    }
    std::vector<std::string_view> history;
    boost::json::array revisions;
    for (const Judging& judging : service::judging_history(call.app(), id)) {
        revisions.push_back(judging.revision ? boost::json::value(number(*judging.revision)) : nullptr);
        history.push_back(code_of(judging.result.verdict));
    }
    if (call.json()) {
        auto json = service::submission_json(view);
        json["judgings"] = boost::json::array(history.begin(), history.end());
        json["revisions"] = revisions;
        print_json(json);
        return Exit::success;
    }
    const Submission& submission = view.submission;
    fmt::print("Submission {} by {} to {}: {}\n", number(id), submission.user_name, submission.problem,
               name_of(submission.status));
    if (submission.status == Status::done) {
        print_result(service::result_json(view.result));
        fmt::print("Judged as: {}\n", fmt::join(history, ", then "));
        if (!revisions.empty() && !revisions.back().is_null()) {
            fmt::print("Last judged on revision {} of the problem.\n", revisions.back().as_int64());
        }
    }
    if (submission.ignored || submission.overridden) {
        fmt::print("{}: {}\n", submission.ignored ? "Ignored" : "Overridden", submission.reason);
    }
    return Exit::success;
}

Exit submission_ignore(Invocation& call) {
    service::set_ignored(call.app(), the_judge(), submission_argument(call, "N").value(), !call.flag("--undo"),
                         call.option("--reason").value_or(""));
    return Exit::success;
}

Exit submission_override(Invocation& call) {
    const auto verdict = verdict_argument(call, "VERDICT");
    if (verdict.has_value() == call.flag("--undo")) {
        throw bad_input("Give a verdict, or --undo.");
    }
    service::override_verdict(call.app(), the_judge(), submission_argument(call, "N").value(), verdict,
                              call.option("--reason").value_or(""));
    return Exit::success;
}

}  // namespace

std::vector<Command> submission_commands() {
    using enum Parameter::Kind;
    const Parameter id{"N", required, "The submission's number"};
    const Parameter problem{"--problem", optional, "Those of this problem", "ID"};
    const Parameter contest{"--contest", optional, "Those of this contest", "ID"};
    const Parameter reason{"--reason", optional, "Why, for the record and for its author", "TEXT"};
    const Parameter undo{"--undo", flag, "Take it back"};
    return {
        {"submission list",
         "List the latest submissions",
         {problem,
          contest,
          {"--user", optional, "Those of this user", "NAME"},
          {"--verdict", optional, "Those with this verdict", "CODE"},
          {"--count", optional, "How many (default: 50)", "N"}},
         "submission list --verdict JE",
         submission_list},
        {"submission show",
         "Print a submission's result and its earlier verdicts",
         {id, {"--source", flag, "Print its source instead"}},
         "submission show 12",
         submission_show},
        {"submission ignore",
         "Leave a submission out of the standings",
         {id, reason, undo},
         "submission ignore 12 --reason \"sent from the wrong account\"",
         submission_ignore},
        {"submission override",
         "Set a submission's verdict by hand",
         {id, {"VERDICT", optional, "AC, WA, TLE, MLE, OLE, RTE or CE"}, reason, undo},
         "submission override 12 WA --reason \"prints the answers from a table\"",
         submission_override},
        {"rejudge",
         "Judge submissions again and list the verdicts that change",
         {problem,
          contest,
          {"--submission", optional, "This one", "N"},
          {"--dry-run", flag, "Only show what would change"},
          slots_parameter},
         "rejudge --problem PROBLEM --dry-run",
         rejudge},
    };
}

}  // namespace gavel::cli
