// Adding, downloading and removing a problem's tests.
#include <algorithm>

#include "judge/service/problems/test_editing.hpp"
#include "web/admin/page.hpp"
#include "web/admin/problem_page.hpp"
#include "web/admin/routes.hpp"
#include "web/core/downloads.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

// The uploaded file, or else the typed text saved in `folder`.
std::optional<std::filesystem::path> supplied_file(const Request& request, const std::string& name,
                                                   const std::filesystem::path& folder) {
    if (const http::Upload* file = request.upload(name + "_file")) {
        return file->path;
    }
    std::string text = request.text_area(name);
    if (text.empty()) {
        return std::nullopt;
    }
    write_file(folder / name, text.ends_with('\n') ? text : text + '\n');
    return folder / name;
}

Response add_problem_test(Context& ctx, const Request& request) {
    const Problem problem = admin_problem(ctx, request);
    const TemporaryDirectory typed;
    const auto input = supplied_file(request, "input", typed.path());
    if (!input) {
        return refused_problem_form(ctx, request, "test",
                                    refuse(Refusal::Kind::invalid, "Type an input or choose a file."));
    }
    const http::Upload* file = request.upload("input_file");
    const std::vector<service::NewTest> tests{{.label = file != nullptr ? file->filename : "input",
                                               .input = *input,
                                               .answer = supplied_file(request, "answer", typed.path()),
                                               .name = request.filled("name"),
                                               .sample = request.form.has("sample"),
                                               .group = request.filled("group")}};
    const auto added = service::add_tests(ctx.app, ctx.viewer, problem, tests);
    if (!added) {
        return refused_problem_form(ctx, request, "test", added.error());
    }
    const service::AddedTest& test = added->tests.at(0);
    ctx.here = admin_address(problem);
    return render_admin_page(ctx, "/admin/problems", {.name = "admin/test_added", .title = problem.title},
                             {{"id", problem.id},
                              {"heading", problem.title},
                              {"name", test.name},
                              {"duplicate", test.duplicate},
                              {"cleaned", test.cleaned},
                              {"warnings", List(test.warnings.begin(), test.warnings.end())},
                              {"unmet", added->unmet_submissions}});
}

Response download_test(Context& ctx, const Request& request, Hash Test::* part, std::string_view extension) {
    const Problem problem = admin_problem(ctx, request);
    const Test test = service::find_test(ctx.app, problem, request.query.get("name")).value();
    std::string filename = fmt::format("{}-{}{}", problem.id, test.info.name, extension);
    std::ranges::replace(filename, '/', '-');
    return stored_content(ctx.app, test.*part, http::text_type).as_download(filename);
}

Response download_test_input(Context& ctx, const Request& request) {
    return download_test(ctx, request, &Test::input, ".in");
}

Response download_test_answer(Context& ctx, const Request& request) {
    return download_test(ctx, request, &Test::answer, ".ans");
}

Response remove_problem_test(Context& ctx, const Request& request) {
    const Problem problem = admin_problem(ctx, request);
    service::remove_test(ctx.app, ctx.viewer, problem, request.field("name")).value();
    ctx.flash(ctx.tr("The test is removed."));
    return http::see_other(admin_address(problem));
}

}  // namespace

Routes admin_test_routes() {
    return {{"POST", "/admin/problems/{id}/tests", add_problem_test, Access::admin, Credentials::session, Lane::jobs,
             Body::upload},
            {"GET", "/admin/problems/{id}/tests/input", download_test_input},
            {"GET", "/admin/problems/{id}/tests/answer", download_test_answer},
            {"POST", "/admin/problems/{id}/tests/remove", remove_problem_test}};
}

}  // namespace gavel::web
