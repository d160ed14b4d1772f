// Grades for Canvas and Moodle: a page that says what each file lacks, and the files.
#include "judge/service/classes/platform_grades.hpp"

#include "judge/service/classes/classes.hpp"
#include "web/classes/display.hpp"
#include "web/classes/routes.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

Response show_platform_files(Context& ctx, const Request& request) {
    const auto id = service::find_class(ctx.app, ctx.viewer, request.param("id")).id;
    const std::string& work = request.query.get("work");
    List platforms;
    std::string title;
    for (const std::string name : {"Canvas", "Moodle"}) {
        const auto sheet = service::platform_sheet(ctx.app, ctx.viewer, id, work, service::platform_named(name));
        List warnings;
        for (const auto& warning : sheet.warnings) {
            warnings.push_back(Data{{"text", ctx.message(warning)}});
        }
        const auto address =
            http::with_query(class_address(id, "/platform.csv"), {{"for", lower_case(name)}, {"work", work}});
        platforms.push_back(Data{{"name", name},
                                 {"warnings", std::move(warnings)},
                                 {"instructions", ctx.message(sheet.instructions)},
                                 {"file", sheet.csv ? address : ""}});
        title = sheet.work_title;
    }
    return render_class_page(ctx, id, "/grades", {.name = "classes/platform", .title = ctx.tr("For Canvas or Moodle")},
                             {{"work", title}, {"platforms", std::move(platforms)}});
}

Response download_platform_file(Context& ctx, const Request& request) {
    const auto id = service::find_class(ctx.app, ctx.viewer, request.param("id"), Action::manage_class).id;
    const std::string& work = request.query.get("work");
    const std::string& name = request.query.get("for");
    const auto sheet = service::platform_sheet(ctx.app, ctx.viewer, id, work, service::platform_named(name));
    return http::content("text/csv; charset=utf-8", sheet.file())
        .as_download(fmt::format("{}-{}.csv", work.empty() ? id : work, lower_case(name)));
}

}  // namespace

Routes platform_routes() {
    return {{"GET", "/classes/{id}/platform", show_platform_files, Access::staff},
            {"GET", "/classes/{id}/platform.csv", download_platform_file, Access::staff}};
}

}  // namespace gavel::web
