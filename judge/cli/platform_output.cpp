#include "judge/cli/platform_output.hpp"

#include "judge/cli/output.hpp"
#include "judge/service/classes/platform_grades.hpp"

namespace gavel::cli {

Exit print_for_platform(Invocation& call, std::string_view class_id, std::string_view work) {
    if (call.json()) {
        throw bad_input("--for prints CSV, so it cannot go with --json.");
    }
    const auto platform = service::platform_named(call.option("--for").value_or(""));
    const auto sheet = service::platform_sheet(call.app(), the_judge(), class_id, work, platform);
    for (const auto& warning : sheet.warnings) {
        print_note(warning.english());
    }
    print_bytes(sheet.file());
    print_note(sheet.instructions.english());
    return Exit::success;
}

}  // namespace gavel::cli
