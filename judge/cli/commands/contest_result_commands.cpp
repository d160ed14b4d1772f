// Standings, the review and exports.
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/contest/standings.hpp"
#include "judge/service/contests/exchange.hpp"
#include "support/files.hpp"

namespace gavel::cli {
namespace {

std::string minute_text(contest::Duration at) {
    return std::to_string(std::chrono::floor<std::chrono::minutes>(at).count());
}

std::string cell_text(const contest::Cell& cell, contest::Rules rules) {
    std::string text;
    if (cell.tries > 0) {
        text = rules != contest::Rules::icpc ? fmt::format("{}", cell.score)
               : cell.solved_at              ? fmt::format("{}/{}", cell.tries, minute_text(*cell.solved_at))
                                             : fmt::format("{}/-", cell.tries);
    }
    text += cell.first ? "*" : "";
    text += cell.pending > 0 ? fmt::format("+{}?", cell.pending) : "";
    text += cell.upsolved ? "^" : "";
    return text.empty() ? "." : text;
}

void print_board(const service::Scoreboard& shown) {
    const bool icpc = shown.contest.rules == contest::Rules::icpc;
    std::vector<std::vector<std::string>> rows{{"RANK", "ID", "NAME", "SOLVED", icpc ? "PENALTY" : "SCORE", "LAST"}};
    for (const auto& problem : shown.contest.problems) {
        rows.front().push_back(problem.label);
    }
    for (const auto& [entrant, rank, total, upsolved, cells] : shown.board.rows) {
        auto& row = rows.emplace_back(
            std::vector{rank ? std::to_string(*rank) : "-", entrant.id, entrant.name, std::to_string(total.solved),
                        icpc ? std::to_string(total.penalty.count()) : fmt::format("{}", total.score),
                        total.solved > 0 ? minute_text(total.last_solve) : "-"});
        for (const auto& cell : cells) {
            row.push_back(cell_text(cell, shown.contest.rules));
        }
    }
    print_table(rows);
    print_note(fmt::format("{}{}* first solve, +N? pending, ^ upsolved. LAST is the minute of the last solve.",
                           shown.board.frozen ? "The board is frozen. " : "", icpc ? "Tries/minute; " : ""));
}

Exit contest_standings(Invocation& call) {
    const bool csv = wants_csv(call);
    auto& app = call.app();
    const auto read = call.flag("--public") ? service::public_scoreboard : service::scoreboard;
    const auto shown = read(app, the_judge(), call.text("ID"));
    if (call.json()) {
        print_bytes(service::standings_json(*shown));
    } else if (csv) {
        print_bytes(contest::standings_csv(shown->board, shown->contest));
    } else {
        print_board(*shown);
    }
    return Exit::success;
}

Exit contest_review(Invocation& call) {
    const auto review = service::review_contest(call.app(), the_judge(), call.text("ID"));
    const auto record = service::contest_record(call.app(), call.text("ID"));
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{
        {"PROBLEM", "SUBMISSIONS", "TRIED BY", "SOLVED BY", "FIRST AT", "UPSOLVED BY", "FAILED MOST"}};
    for (std::size_t i = 0; const auto& problem : review.problems) {
        const auto& label = record->contest.problems.at(i++).label;
        boost::json::object verdicts;
        for (const auto& [verdict, count] : problem.verdicts) {
            verdicts[code_of(verdict)] = count;
        }
        boost::json::array tests;
        for (const auto& test : problem.failed_tests) {
            tests.push_back(boost::json::object{{"name", test.name}, {"failures", test.failures}});
        }
        items.push_back(boost::json::object{{"label", label},
                                            {"submissions", problem.submissions},
                                            {"tried_by", problem.tried_by},
                                            {"solved_by", problem.solves.size()},
                                            {"upsolved_by", problem.upsolved_by},
                                            {"verdicts", verdicts},
                                            {"failed_tests", tests}});
        const auto& failed = problem.failed_tests;
        rows.push_back({label, std::to_string(problem.submissions), std::to_string(problem.tried_by),
                        std::to_string(problem.solves.size()),
                        problem.solves.empty() ? "-" : minute_text(problem.solves.front()),
                        std::to_string(problem.upsolved_by),
                        failed.empty() ? "" : fmt::format("{} ({})", failed.front().name, failed.front().failures)});
    }
    call.json() ? print_json(items) : print_table(rows);
    return Exit::success;
}

Exit contest_export(Invocation& call) {
    auto& app = call.app();
    const auto feed = service::export_feed(app, the_judge(), call.text("ID"));
    const auto file = call.option("FILE").value_or("-");
    file == "-" ? print_bytes(feed.text) : write_file(file, feed.text);
    if (!feed.finalized) {
        print_note(
            "This feed is not finalized, so a resolver will refuse it. Export again once the contest is over and "
            "judged.");
    }
    return Exit::success;
}

Exit contest_export_sources(Invocation& call) {
    const auto count = service::export_sources(call.app(), call.text("ID"), call.text("FILE"));
    print_note(fmt::format("Wrote {} to {}.", counted(static_cast<std::int64_t>(count), "source"), call.text("FILE")));
    return Exit::success;
}

// A command that turns one of a contest's switches.
auto contest_switch(decltype(service::set_thawed)* set, bool on, const char* outcome) {
    return [=](Invocation& call) {
        set(call.app(), the_judge(), contest_argument(call), on);
        print_note(outcome);
        return Exit::success;
    };
}

}  // namespace

std::vector<Command> contest_result_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The contest's id"};
    return {
        {"contest standings",
         "Print the true board",
         {id, {"--csv", flag, "Print CSV for a spreadsheet"}, {"--public", flag, "Print the board that students see"}},
         "contest standings week1 --csv > week1.csv",
         contest_standings},
        {"contest thaw",
         "After the end, show everyone the true board",
         {id},
         "contest thaw week1",
         contest_switch(service::set_thawed, true, "The true board is public.")},
        {"contest freeze",
         "Undo a thaw",
         {id},
         "contest freeze week1",
         contest_switch(service::set_thawed, false, "Results from the freeze on are withheld again.")},
        {"contest open-sources",
         "Let users read everyone's source after the end",
         {id},
         "contest open-sources week1",
         contest_switch(service::set_sources_open, true,
                        "Sources are open, except while frozen or while their problem is in work that is under way.")},
        {"contest close-sources",
         "Undo open-sources",
         {id},
         "contest close-sources week1",
         contest_switch(service::set_sources_open, false, "Sources are closed.")},
        {"contest review",
         "Show each problem's tries, solves and most failed test",
         {id},
         "contest review week1",
         contest_review},
        {"contest export",
         "Write an ICPC event feed, for a resolver or for 'contest import'",
         {id, {"FILE", optional, "Where to write it (default: stdout)"}},
         "contest export week1 event-feed.ndjson",
         contest_export},
        {"contest export-sources",
         "Write every source to a zip",
         {id, {"FILE", required, "The zip to create"}},
         "contest export-sources week1 week1.zip",
         contest_export_sources},
    };
}

}  // namespace gavel::cli
