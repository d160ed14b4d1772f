// The end of a class's term: archiving, exporting and deleting it.
#include <fmt/ranges.h>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/classes/archiving.hpp"
#include "judge/service/classes/class_deletion.hpp"
#include "judge/service/classes/class_export.hpp"

namespace gavel::cli {
namespace {

service::OwnClass class_to_end(Invocation& call) {
    return service::own_class(call.app(), the_judge(), call.text("CLASS"));
}

std::vector<std::string> work_ids(const std::vector<contest::Contest>& all) {
    std::vector<std::string> ids;
    std::ranges::transform(all, std::back_inserter(ids), &contest::Contest::id);
    return ids;
}

boost::json::array names_json(const std::vector<std::string>& names) {
    boost::json::array items(names.begin(), names.end());
    return items;
}

// Nothing for none.
std::string named_line(std::string_view heading, const std::vector<std::string>& names) {
    return names.empty() ? "" : fmt::format("{} ({}): {}\n", heading, names.size(), fmt::join(names, ", "));
}

Exit finish_term_command(const Invocation& call, const boost::json::object& json, const std::string& text,
                         const std::string& done) {
    call.json() ? print_json(json) : print_bytes(text);
    print_note(call.flag("--dry-run") ? "This was a dry run: nothing is changed." : done);
    return Exit::success;
}

Exit class_archive(Invocation& call) {
    const auto found = class_to_end(call);
    const auto effect = service::archiving_effect(call.app(), the_judge(), found);
    if (!call.flag("--dry-run")) {
        service::set_archived(call.app(), the_judge(), found, true);
    }
    return finish_term_command(call,
                               {{"closing", names_json(work_ids(effect.closing))},
                                {"in_the_way", names_json(work_ids(effect.in_the_way))},
                                {"unreleased", names_json(work_ids(effect.unreleased))},
                                {"shared", names_json(work_ids(effect.shared))}},
                               named_line("Homework that closes now", work_ids(effect.closing)) +
                                   named_line("To end or delete first", work_ids(effect.in_the_way)) +
                                   named_line("Marks that are not released", work_ids(effect.unreleased)) +
                                   named_line("Shared contests that go on", work_ids(effect.shared)),
                               fmt::format("Archived {}.", found.id));
}

Exit class_unarchive(Invocation& call) {
    const auto found = class_to_end(call);
    service::set_archived(call.app(), the_judge(), found, false);
    print_note(fmt::format("{} is out of the archive, and its homework goes on by its own dates.", found.id));
    return Exit::success;
}

Exit class_export(Invocation& call) {
    const auto found = class_to_end(call);
    const auto written = call.flag("--dry-run")
                             ? service::plan_class_export(call.app(), the_judge(), found)
                             : service::export_class(call.app(), the_judge(), found, call.text("FILE"));
    return finish_term_command(call,
                               {{"work", names_json(work_ids(written.work))},
                                {"members", written.members},
                                {"submissions", written.submissions}},
                               named_line("Work", work_ids(written.work)) +
                                   fmt::format("Members: {}\nSubmissions: {}\n", written.members, written.submissions),
                               fmt::format("Wrote {}.", call.text("FILE")));
}

Exit class_delete_with_students(Invocation& call) {
    const auto found = class_to_end(call);
    const auto plan = (call.flag("--dry-run") ? service::plan_class_deletion : service::delete_class_with_students)(
        call.app(), the_judge(), found);
    std::vector<std::string> accounts;
    std::ranges::transform(plan.accounts, std::back_inserter(accounts), &User::name);
    auto text = named_line("Work that goes, with its grades", work_ids(plan.work)) +
                named_line("Accounts that go", accounts) +
                fmt::format("Submissions that go: {}\nComments that go: {}\n", plan.deleted.submissions,
                            plan.deleted.comments) +
                named_line("Shared contests that stay", work_ids(plan.shared)) +
                fmt::format("Submissions that stay with their authors: {}\n", plan.left.submissions);
    boost::json::array kept;
    for (const auto& [user, reason] : plan.kept) {
        kept.push_back(boost::json::object{{"id", user.name}, {"reason", reason.english()}});
        text += fmt::format("{} stays: {}\n", user.name, reason.english());
    }
    return finish_term_command(call,
                               {{"work", names_json(work_ids(plan.work))},
                                {"shared", names_json(work_ids(plan.shared))},
                                {"accounts", names_json(accounts)},
                                {"submissions", plan.deleted.submissions},
                                {"comments", plan.deleted.comments},
                                {"kept", kept}},
                               text, fmt::format("Deleted {}.", found.id));
}

Exit class_delete(Invocation& call) {
    if (call.flag("--with-students")) {
        return class_delete_with_students(call);
    }
    if (call.flag("--dry-run")) {
        throw bad_input("--dry-run goes with --with-students.");
    }
    service::delete_class(call.app(), the_judge(), class_to_end(call));
    print_note(fmt::format("Deleted {}. Its members keep their accounts.", call.text("CLASS")));
    return Exit::success;
}

}  // namespace

std::vector<Command> term_end_commands() {
    using enum Parameter::Kind;
    const Parameter name{"CLASS", required, "The class's name"};
    const Parameter dry_run{"--dry-run", flag, "Only show what it would do"};
    return {
        {"class archive",
         "Close a class's homework, and keep its members and grades as they are",
         {name, dry_run},
         "class archive 3A",
         class_archive},
        {"class unarchive", "Take a class out of the archive", {name}, "class unarchive 3A", class_unarchive},
        {"class export",
         "Write a class's members, grades, sources and comments to a zip",
         {name, {"FILE", required, "The zip to create"}, dry_run},
         "class export 3A 3A.zip",
         class_export},
        {"class delete",
         "Delete a class that has no homework or contests, or any class with its students",
         {name, {"--with-students", flag, "Delete its work too, and the accounts that have no other use"}, dry_run},
         "class delete 3A --with-students --dry-run",
         class_delete},
    };
}

}  // namespace gavel::cli
