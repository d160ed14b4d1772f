#include "judge/service/problems/packages/exporting.hpp"

#include "judge/service/problems/catalogue.hpp"
#include "problems/package.hpp"

namespace gavel::service {

std::filesystem::path content_as_file(App& app, const Hash& hash, const std::filesystem::path& folder) {
    std::filesystem::path path = folder / hash.hex;
    if (!std::filesystem::exists(path)) {
        write_chunks(path, [&](const ChunkSink& sink) { stream_content(app, hash, sink); });
    }
    return path;
}

std::vector<Message> export_problem(App& app, const Problem& problem, const std::filesystem::path& destination) {
    const auto task = task_of(app, problem.id);
    const TemporaryDirectory folder = app.cache().workspace();
    const auto file = [&](const Hash& hash) { return content_as_file(app, hash, folder.path()); };
    problems::Package package{.id = problem.id, .definition = task->definition};
    for (const auto& [key, hash] : task->files) {
        package.files[key] = file(hash);
    }
    for (const Test& test : task->tests) {
        package.tests.push_back({test.info, file(test.input), file(test.answer)});
    }
    try {
        return problems::write_package(package, destination);
    } catch (const Refused& error) {
        throw bad_input("Nothing was exported: {0}", error.refusal);
    }
}

}  // namespace gavel::service
