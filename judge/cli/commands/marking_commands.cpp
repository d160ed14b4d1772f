// Marks by hand.
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/review/marking.hpp"

namespace gavel::cli {
namespace {

Exit homework_mark(Invocation& call) {
    auto& app = call.app();
    const auto homework = service::markable_homework(app, the_judge(), call.text("ID"));
    const auto& mark = call.text("--mark");
    service::mark_student(app, the_judge(), homework, call.text("USER"), {.mark = mark});
    print_note(fmt::format("{} the mark of {}.{}", mark.empty() ? "Took back" : "Set", call.text("USER"),
                           homework.marks_released ? "" : " The marks are not released yet."));
    return Exit::success;
}

Exit homework_release(Invocation& call) {
    auto& app = call.app();
    const auto homework = service::editable_homework(app, the_judge(), call.text("ID"));
    const bool dry_run = call.flag("--dry-run");
    const bool released = dry_run ? homework.marks_released : !call.flag("--take-back");
    const auto effect = service::release_effect(app, the_judge(), homework);
    if (!dry_run) {
        service::set_marks_released(app, the_judge(), homework, released);
    }
    if (call.json()) {
        print_json(boost::json::object{{"released", released},
                                       {"marked", effect.progress.marked},
                                       {"unmarked", effect.progress.unmarked},
                                       {"outdated", effect.progress.outdated},
                                       {"comments", effect.comments},
                                       {"still_working", effect.still_working}});
    } else {
        print_table({{"RELEASED", "MARKED", "UNMARKED", "CHANGED SINCE MARKED", "COMMENTS", "CAN STILL SEND WORK"},
                     {released ? "yes" : "no", std::to_string(effect.progress.marked),
                      std::to_string(effect.progress.unmarked), std::to_string(effect.progress.outdated),
                      std::to_string(effect.comments), std::to_string(effect.still_working)}});
    }
    return Exit::success;
}

}  // namespace

std::vector<Command> marking_commands() {
    using enum Parameter::Kind;
    const Parameter id{"ID", required, "The homework's id"};
    return {
        {"homework mark",
         "Give one student her mark by hand",
         {id,
          {"USER", required, "The student's user name"},
          {"--mark", required, "Out of 100; empty takes it back", "NUMBER"}},
         "homework mark loops s041 --mark 85",
         homework_mark},
        {"homework release",
         "Show the students their marks by hand, with the comments",
         {id, {"--dry-run", flag, "Only count who is marked and who is not"}, {"--take-back", flag, "Hide them again"}},
         "homework release loops",
         homework_release},
    };
}

}  // namespace gavel::cli
