// backup and restore.
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/ownership.hpp"
#include "judge/service/operations/backup.hpp"

namespace gavel::cli {
namespace {

service::Overwrite overwrite_argument(const Invocation& call) {
    return call.flag("--force") ? service::Overwrite::allow : service::Overwrite::refuse;
}

Exit backup(Invocation& call) {
    const std::string& file = call.text("FILE");
    require_access(call.settings().data);
    if (!std::filesystem::exists(service::database_file(call.settings()))) {
        std::ignore = call.app();  // As any command does, it sets an empty data directory up.
    }
    service::back_up(call.settings(), file, overwrite_argument(call));
    const auto bytes = std::filesystem::file_size(file);
    call.json() ? print_json(boost::json::object{{"file", file}, {"bytes", bytes}})
                : fmt::print("Wrote {} ({} KiB).\n", file, ByteSize{bytes}.in_kib());
    return Exit::success;
}

Exit restore(Invocation& call) {
    const std::string data = call.settings().data.string();
    require_access(data);
    const auto replaced = service::restore(call.settings(), call.text("FILE"), overwrite_argument(call));
    if (call.json()) {
        print_json(boost::json::object{
            {"data", data}, {"replaced", replaced ? boost::json::value(replaced->string()) : boost::json::value()}});
    } else {
        fmt::print("Restored {} into {}.\n", call.text("FILE"), data);
        if (replaced) {
            fmt::print("The data that it replaced is kept as {}.\n", replaced->string());
        }
    }
    return Exit::success;
}

}  // namespace

std::vector<Command> backup_commands() {
    using enum Parameter::Kind;
    return {
        {"backup",
         "Copy all data into one file, even while the server runs",
         {{"FILE", required, "The file to write"},
          {"--force", flag, "Replace FILE even if it is no backup of this data directory"}},
         "backup /srv/backups/gavel.db",
         backup},
        {"restore",
         "Check a backup, and make it the data",
         {{"FILE", required, "The backup"},
          {"--force", flag, "Replace the present data, which is kept in the folder backups"}},
         "restore /srv/backups/gavel.db",
         restore},
    };
}

}  // namespace gavel::cli
