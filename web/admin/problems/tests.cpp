// What the forms of a problem's tests do.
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

// The uploaded file, or else the typed text saved in `folder`.
std::optional<std::filesystem::path> supplied_file(const Request& request, const std::string& name,
                                                   const std::filesystem::path& folder) {
    if (const http::Upload* file = request.upload(name + "_file")) {
        const auto staging = folder / (name + "-copy");
        std::filesystem::create_directory(staging);
        return problems::read_test_file(file->path, file->filename, staging, {});
    }
    std::string text = request.text_area(name);
    if (text.empty()) {
        return std::nullopt;
    }
    write_file(folder / name, text.ends_with('\n') ? text : text + '\n');
    return folder / name;
}

struct SuppliedTests {
    std::vector<service::NewTest> tests;
    std::vector<Message> notes;
};

Data added_data(const Context& ctx, const service::AddedTests& added, std::vector<Message> warnings) {
    std::vector<Message> notes;
    int judged = 0;
    int held = 0;
    for (const service::AddedTest& test : added.tests) {
        if (test.duplicate) {
            notes.push_back(say("The test {0} already has this input, so nothing was added.", test.name));
        } else {
            ++(test.held ? held : judged);
        }
        if (test.cleaned) {
            notes.push_back(say("{0}: {1}", test.name, say("Its line ends, spaces or blank lines were cleaned.")));
        }
        for (const Message& warning : test.warnings) {
            warnings.push_back(say("{0}: {1}", test.name, warning));
        }
    }
    return {{"judged", judged},
            {"held", held},
            {"notes", message_list(ctx, notes)},
            {"warnings", message_list(ctx, warnings)},
            {"unmet", added.unmet_submissions}};
}

// `supply` may write files into the folder, and throw Refused.
Response add_supplied_tests(Context& ctx, const Request& request, std::string_view form,
                            const std::function<SuppliedTests(const Problem&, const std::filesystem::path&)>& supply) {
    const auto problem = admin_problem(ctx, request);
    const auto added = refusing([&] {
        const TemporaryDirectory folder = ctx.app.cache().workspace();
        auto [tests, notes] = supply(problem, folder.path());
        for (service::NewTest& test : tests) {
            test.group = request.filled("group");
            test.may_wait = true;
        }
        return added_data(ctx, service::add_tests(ctx.app, ctx.viewer, problem, tests).value(), std::move(notes));
    });
    return added ? editor_page(ctx, request, *added) : refused_problem_form(ctx, request, form, added.error());
}

Response add_typed_test(Context& ctx, const Request& request) {
    return add_supplied_tests(ctx, request, "test",
                              [&](const Problem& /*problem*/, const std::filesystem::path& folder) {
                                  const auto answer = supplied_file(request, "answer", folder);
                                  auto input = supplied_file(request, "input", folder);
                                  if (!input && !answer) {
                                      throw bad_input("Type an input or choose a file.");
                                  }
                                  // Such as "Hello, world".
                                  if (!input) {
                                      write_file(input.emplace(folder / "input"), "");
                                  }
                                  const http::Upload* file = request.upload("input_file");
                                  return SuppliedTests{{{.label = file != nullptr ? file->filename : "input",
                                                         .input = *input,
                                                         .answer = answer,
                                                         .name = request.filled("name"),
                                                         .sample = request.form.has("sample")}}};
                              });
}

Response add_dropped_tests(Context& ctx, const Request& request) {
    return add_supplied_tests(
        ctx, request, "files", [&](const Problem& /*problem*/, const std::filesystem::path& folder) {
            const auto root = named_uploads(request);
            const std::string& first = request.uploads.front().filename;
            const bool archive = request.uploads.size() == 1 && problems::without_archive_ending(first) != first;
            const auto source = archive ? root / first : root;
            auto [tests, notes] =
                problems::read_loose_tests(source, folder, {.encoding = request.filled("encoding").value_or("")});
            SuppliedTests supplied{.notes = std::move(notes)};
            for (const problems::PackageTest& test : tests) {
                supplied.tests.push_back(service::new_test_from(test));
            }
            return supplied;
        });
}

Response add_made_tests(Context& ctx, const Request& request) {
    return add_supplied_tests(ctx, request, "more", [&](const Problem& problem, const std::filesystem::path& folder) {
        const auto count = [&](std::string_view kind) {
            return parse_number<int>(request.filled(kind).value_or("0")).value_or(-1);
        };
        // Each time the problem has changed, the same order brings other inputs.
        const service::TestOrder order{count("small"), count("edge"), count("largest"),
                                       static_cast<std::uint64_t>(number(problem.revision))};
        SuppliedTests made{service::make_tests(ctx.app, problem, order, folder).value()};
        if (std::ssize(made.tests) < order.small + order.edge + order.largest) {
            made.notes.push_back(
                say("No more new inputs turned up that fit the rules and that the solution can answer."));
        }
        return made;
    });
}

Response download_test(Context& ctx, const Request& request, Hash Test::* part, std::string_view extension) {
    const auto problem = admin_problem(ctx, request);
    const Test test = service::find_test(ctx.app, problem, request.query.get("name")).value();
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

Response back_to_tests(Context& ctx, const Problem& problem, const std::string& done) {
    ctx.flash(done);
    return http::see_other(admin_address(problem) + "#tests");
}

Response remove_problem_test(Context& ctx, const Request& request) {
    const auto problem = admin_problem(ctx, request);
    service::remove_test(ctx.app, ctx.viewer, problem, request.field("name")).value();
    return back_to_tests(ctx, problem, ctx.tr("The test is removed."));
}

Response release_problem_test(Context& ctx, const Request& request) {
    const auto problem = admin_problem(ctx, request);
    service::release_test(ctx.app, ctx.viewer, problem, request.field("name")).value();
    return back_to_tests(ctx, problem, ctx.tr("The test is judged from now on."));
}

Response mark_problem_sample(Context& ctx, const Request& request) {
    const auto problem = admin_problem(ctx, request);
    const bool sample = !request.form.has("secret");
    service::show_test_as_sample(ctx.app, ctx.viewer, problem, request.field("name"), sample).value();
    return back_to_tests(ctx, problem,
                         sample ? ctx.tr("The statement shows the test.") : ctx.tr("The test is secret."));
}

}  // namespace

Routes admin_test_routes() {
    constexpr auto staff = Access::staff;
    constexpr auto session = Credentials::session;
    return {{"POST", "/admin/problems/{id}/tests", add_typed_test, staff, session, Lane::jobs, Body::upload},
            {"POST", "/admin/problems/{id}/tests/files", add_dropped_tests, staff, session, Lane::jobs, Body::upload},
            {"POST", "/admin/problems/{id}/tests/more", add_made_tests, staff, session, Lane::jobs},
            {"GET", "/admin/problems/{id}/tests/input", download_test_input, staff},
            {"GET", "/admin/problems/{id}/tests/answer", download_test_answer, staff},
            {"POST", "/admin/problems/{id}/tests/remove", remove_problem_test, staff},
            {"POST", "/admin/problems/{id}/tests/release", release_problem_test, staff},
            {"POST", "/admin/problems/{id}/tests/sample", mark_problem_sample, staff}};
}

}  // namespace gavel::web
