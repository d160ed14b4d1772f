// What a problem's page links to or embeds: documents, the editorial, pictures, attachments, samples and public inputs.
#include "judge/model/outputs.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/editorial.hpp"
#include "judge/service/problems/statement_files.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"
#include "web/core/downloads.hpp"
#include "web/core/errors.hpp"
#include "web/core/page.hpp"
#include "web/pages/statement.hpp"
#include "web/routes.hpp"

namespace gavel::web {
namespace {

// Without allow-scripts nothing in the document runs, whether it is framed or opened by itself. It keeps our origin
// so that the page around it can size it and typeset its math.
constexpr std::string_view imported_html_policy =
    "sandbox allow-same-origin; default-src 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'self'";

std::shared_ptr<const Task> visible_task(Context& ctx, const Request& request) {
    return service::task_of(ctx.app, service::find_problem(ctx.app, ctx.viewer, request.param("id")).id);
}

const Hash& file_in(const Task& task, const problems::Folder& folder, const std::string& name) {
    const auto found = folder.find(name);
    if (found == folder.end()) {
        throw_not_found();
    }
    return task.files.at(found->second);
}

Response statement_document(Context& ctx, const Request& request) {
    using enum problems::StatementFormat;
    const auto task = visible_task(ctx, request);
    const auto* statement = choose_statement(*task, ctx.locale, request.query.get("language"));
    if (statement == nullptr) {
        throw_not_found();
    }
    if (statement->format == pdf) {
        // Browsers will not start their PDF viewer in a sandbox. It has an origin of its own in any case.
        return stored_content(ctx.app, task->files.at(statement->file), "application/pdf")
            .with_header("Content-Security-Policy", "script-src 'none'; frame-ancestors 'self'");
    }
    const auto source = [&] { return valid_utf8(statement_source(ctx.app, *task, *statement)); };
    if (statement->format == latex) {
        return http::content(http::text_type, source());
    }
    const auto base = problem_address(request.param("id")) + "/files/";
    const auto text = statement->format == markdown
                          ? service::rendered_markdown(ctx.app, task->files.at(statement->file), base)
                          : nullptr;
    const Data data{{"language", statement->language},
                    {"title", statement->title},
                    {"theme", ctx.cookie("theme")},
                    {"base", base},
                    {"html", text ? text->framed_html.value_or(html_of(ctx, *text)) : source()}};
    return http::content(http::html_type, render_fragment(ctx, "problems/document", data))
        .with_header("Content-Security-Policy", std::string{imported_html_policy});
}

Response show_editorial(Context& ctx, const Request& request) {
    const Problem problem = service::find_problem(ctx.app, ctx.viewer, request.param("id"));
    const auto task = service::task_of(ctx.app, problem.id);
    if (task->definition.editorial.empty()) {
        throw_not_found();
    }
    service::check_editorial_open(ctx.app, ctx.viewer, problem);
    const std::string address = problem_address(problem.id);
    const auto text =
        service::rendered_markdown(ctx.app, task->files.at(task->definition.editorial), address + "/files/");
    const std::string& title = title_of(problem, ctx.locale);
    return render_page(ctx,
                       {.name = "problems/editorial", .title = title, .section = "problems", .scripts = {"statement"}},
                       {{"title", title}, {"address", address}, {"html", html_of(ctx, *text)}});
}

Response statement_file(Context& ctx, const Request& request) {
    const Problem problem = service::find_problem(ctx.app, ctx.viewer, request.param("id"));
    const auto task = service::task_of(ctx.app, problem.id);
    const auto& name = request.param("name");
    service::check_statement_file_open(ctx.app, ctx.viewer, problem, name);
    // Served as a script, a package's file would count as this site's own.
    const auto type = http::media_type_of(name);
    const bool shown = type.starts_with("image/") || type.starts_with("text/css");
    auto response = stored_content(ctx.app, file_in(*task, task->definition.statement_files, name),
                                   shown ? type : http::binary_type);
    return shown ? std::move(response) : std::move(response).as_download(name.substr(name.rfind('/') + 1));
}

Response attachment(Context& ctx, const Request& request) {
    const auto task = visible_task(ctx, request);
    const auto& name = request.param("name");
    problems::Folder offered = task->definition.data_files;
    offered.insert(task->definition.attachments.begin(), task->definition.attachments.end());
    return stored_content(ctx.app, file_in(*task, offered, name), http::binary_type)
        .as_download(name.substr(name.rfind('/') + 1));
}

// By the names that they are downloaded under: 1.in, 1.ans, 2.in and so on.
std::map<std::string, Hash> sample_files(const Task& task) {
    std::map<std::string, Hash> files;
    int count = 0;
    for (auto sample : samples_of(task)) {
        ++count;
        const auto& examples = task.definition.examples;
        if (const auto own = std::ranges::find(examples, sample.name, &problems::Example::name);
            own != examples.end()) {
            sample.input = own->input_download.empty() ? sample.input : task.files.at(own->input_download);
            sample.answer = own->output_download.empty() ? sample.answer : task.files.at(own->output_download);
        }
        for (const auto& [extension, content] : {std::pair{"in", sample.input}, std::pair{"ans", sample.answer},
                                                 std::pair{"interaction", sample.interaction}}) {
            if (content) {
                files.emplace(fmt::format("{}.{}", count, extension), *content);
            }
        }
    }
    return files;
}

Response sample_file(Context& ctx, const Request& request) {
    const auto files = sample_files(*visible_task(ctx, request));
    const auto found = files.find(request.param("name"));
    if (found == files.end()) {
        throw_not_found();
    }
    return stored_content(ctx.app, found->second, http::binary_type).as_download(found->first);
}

Response zip_of_contents(Context& ctx, std::string_view filename, const std::map<std::string, Hash>& files) {
    std::vector<ZipEntry> entries;
    entries.reserve(files.size());
    for (const auto& file : files) {
        entries.push_back(
            {file.first, service::size_of_content(ctx.app, file.second),
             [&ctx, hash = file.second](const ChunkSink& sink) { service::stream_content(ctx.app, hash, sink); }});
    }
    return zip_download(ctx.app, filename, entries);
}

Response all_samples(Context& ctx, const Request& request) {
    return zip_of_contents(ctx, request.param("id") + "-samples.zip", sample_files(*visible_task(ctx, request)));
}

// Only an output-only task shows the inputs of its hidden tests.
std::vector<WantedOutput> public_inputs(const Task& task) {
    if (!task.definition.output_only) {
        throw_not_found();
    }
    return wanted_outputs(task);
}

Response one_input(Context& ctx, const Request& request) {
    const auto task = visible_task(ctx, request);
    const auto inputs = public_inputs(*task);
    const auto number = parse_number<std::size_t>(request.param("number")).value_or(0);
    if (number < 1 || number > inputs.size()) {
        throw_not_found();
    }
    const WantedOutput& wanted = inputs[number - 1];
    return stored_content(ctx.app, wanted.test->input, http::binary_type).as_download(wanted.input_name);
}

Response all_inputs(Context& ctx, const Request& request) {
    const auto task = visible_task(ctx, request);
    std::map<std::string, Hash> files;
    for (const WantedOutput& wanted : public_inputs(*task)) {
        files[wanted.input_name] = wanted.test->input;
    }
    return zip_of_contents(ctx, request.param("id") + "-inputs.zip", files);
}

}  // namespace

Routes problem_file_routes() {
    return {{"GET", "/problems/{id}/statement", statement_document, Access::anyone},
            {"GET", "/problems/{id}/editorial", show_editorial, Access::anyone},
            {"GET", "/problems/{id}/files/{name...}", statement_file, Access::anyone},
            {"GET", "/problems/{id}/attachments/{name...}", attachment, Access::anyone},
            {"GET", "/problems/{id}/inputs/{number}", one_input, Access::user},
            {"GET", "/problems/{id}/inputs.zip", all_inputs, Access::user, Credentials::session, Lane::runs},
            {"GET", "/problems/{id}/samples/{name}", sample_file, Access::anyone},
            {"GET", "/problems/{id}/samples.zip", all_samples, Access::anyone, Credentials::session, Lane::runs}};
}

}  // namespace gavel::web
