// What the buttons of a problem's tests do.
#include <algorithm>
#include <functional>

#include "judge/service/problems/test_editing.hpp"
#include "judge/service/problems/test_making.hpp"
#include "problems/package.hpp"
#include "problems/unpack.hpp"
#include "support/strings.hpp"
#include "web/admin/problems/editor.hpp"
#include "web/admin/problems/routes.hpp"
#include "web/admin/problems/uploads.hpp"
#include "web/core/downloads.hpp"
#include "web/http/syntax.hpp"

namespace gavel::web {
namespace {

// Saved in `folder`, unless nothing was typed.
std::optional<std::filesystem::path> typed_file(const Request& request, const std::string& name,
                                                const std::filesystem::path& folder) {
    const std::string text = request.text_area(name);
    if (trimmed(text).empty()) {
        return std::nullopt;
    }
    write_file(folder / name, text.ends_with('\n') ? text : text + '\n');
    return folder / name;
}

std::optional<service::NewTest> typed_test(const Request& request, const std::filesystem::path& folder) {
    const auto answer = typed_file(request, "answer", folder);
    auto input = typed_file(request, "input", folder);
    if (!input && !answer) {
        return std::nullopt;
    }
    // Such as "Hello, world".
    if (!input) {
        write_file(input.emplace(folder / "input"), request.text_area("input"));
    }
    return service::NewTest{.label = "input",
                            .input = *input,
                            .answer = answer,
                            .name = request.filled("test_name"),
                            .sample = request.form.has("sample")};
}

void add_in_chosen_group(Context& ctx, const Request& request, const service::EditableProblem& problem,
                         std::vector<service::NewTest> tests, EditorView& view) {
    for (service::NewTest& test : tests) {
        test.group = request.filled("group");
        test.may_wait = true;
    }
    auto added = service::add_tests(ctx.app, ctx.viewer, problem, tests);
    std::ranges::move(added.tests, std::back_inserter(view.added.tests));
    view.added.unmet_submissions = std::max(view.added.unmet_submissions, added.unmet_submissions);
}

Response add_problem_tests(Context& ctx, const Request& request) {
    const auto expect_some = [](const service::EditableProblem& /*problem*/, EditorView& view) {
        if (view.added.tests.empty()) {
            throw bad_input("Type an input or choose a file.");
        }
    };
    return save_editor(ctx, request, {.place = "adding", .after_saving = expect_some});
}

Response add_made_tests(Context& ctx, const Request& request) {
    const auto make = [&](const service::EditableProblem& problem, EditorView& view) {
        const auto count = [&](std::string_view kind) {
            return parse_number<int>(request.filled(kind).value_or("0")).value_or(-1);
        };
        // Each time the problem has changed, the same order brings other inputs.
        const service::TestOrder order{count("small"), count("edge"), count("largest"),
                                       static_cast<std::uint64_t>(number(problem.revision))};
        const TemporaryDirectory folder = ctx.app.cache().workspace();
        auto tests = service::make_tests(ctx.app, problem, order, folder.path());
        if (std::ssize(tests) < order.small + order.edge + order.largest) {
            view.warnings.push_back(
                say("No more new inputs turned up that fit the rules and that the solution can answer. If the "
                    "statement allows more than your tests reach, type its bounds into the rules below."));
        }
        add_in_chosen_group(ctx, request, problem, std::move(tests), view);
    };
    return save_editor(ctx, request, {.place = "adding", .after_saving = make});
}

Response download_test(Context& ctx, const Request& request, Hash Test::* part, std::string_view extension) {
    const auto problem = admin_problem(ctx, request);
    const Test test = service::find_test(ctx.app, problem, request.query.get("name"));
    if ((test.*part).hex.empty()) {
        throw_not_found();
    }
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

// It comes before saving, as the test may be what a new solution fails.
Response change_test(Context& ctx, const Request& request, const std::string& done,
                     const std::function<void(const service::EditableProblem&, const std::string& name)>& change) {
    const auto step = [&](const service::EditableProblem& problem, EditorView& /*view*/) {
        change(problem, request.field("name"));
    };
    return save_editor(ctx, request, {.place = "tests", .done = done, .before_saving = step});
}

Response remove_problem_test(Context& ctx, const Request& request) {
    return change_test(ctx, request, ctx.tr("The test is removed."), [&](const auto& problem, const auto& name) {
        return service::remove_test(ctx.app, ctx.viewer, problem, name);
    });
}

Response release_problem_test(Context& ctx, const Request& request) {
    return change_test(ctx, request, ctx.tr("The test is judged from now on."),
                       [&](const auto& problem, const auto& name) {
                           return service::release_test(ctx.app, ctx.viewer, problem, name);
                       });
}

Response mark_problem_sample(Context& ctx, const Request& request) {
    const bool sample = !request.query.has("secret");
    return change_test(ctx, request, sample ? ctx.tr("The statement shows the test.") : ctx.tr("The test is secret."),
                       [&](const auto& problem, const auto& name) {
                           return service::show_test_as_sample(ctx.app, ctx.viewer, problem, name, sample);
                       });
}

}  // namespace

void add_supplied_tests(Context& ctx, const Request& request, const service::EditableProblem& problem,
                        EditorView& view) {
    const TemporaryDirectory folder = ctx.app.cache().workspace();
    std::vector<service::NewTest> tests;
    if (const auto files = uploads_in(request, "files"); !files.empty()) {
        const auto root = named_uploads(request, files);
        const std::string& first = files.front().filename;
        const bool archive = files.size() == 1 && problems::without_archive_ending(first) != first;
        auto [found, notes] = problems::read_loose_tests(archive ? root / first : root, folder.path(),
                                                         {.encoding = request.filled("encoding").value_or("")});
        view.warnings = std::move(notes);
        std::ranges::transform(found, std::back_inserter(tests), service::new_test_from);
    }
    if (const auto typed = typed_test(request, folder.path())) {
        tests.push_back(*typed);
    }
    for (const std::string kind : {"sample", "hidden"}) {
        if (const auto calls = typed_file(request, kind + "_calls", folder.path())) {
            tests.push_back(
                {.label = kind == "sample" ? ctx.tr("Calls that the statement shows") : ctx.tr("Hidden calls"),
                 .input = *calls,
                 .sample = kind == "sample",
                 .file_name = kind + ".calls"});
        }
    }
    if (!tests.empty()) {
        add_in_chosen_group(ctx, request, problem, std::move(tests), view);
    }
}

Routes admin_test_routes() {
    return {editor_button("/admin/problems/{id}/tests", add_problem_tests),
            editor_button("/admin/problems/{id}/tests/more", add_made_tests),
            {"GET", "/admin/problems/{id}/tests/input", download_test_input, Access::staff},
            {"GET", "/admin/problems/{id}/tests/answer", download_test_answer, Access::staff},
            editor_button("/admin/problems/{id}/tests/remove", remove_problem_test),
            editor_button("/admin/problems/{id}/tests/release", release_problem_test),
            editor_button("/admin/problems/{id}/tests/sample", mark_problem_sample)};
}

}  // namespace gavel::web
