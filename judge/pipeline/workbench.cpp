#include "judge/pipeline/workbench.hpp"

#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/runner.hpp"

namespace gavel::pipeline {

Workbench::Workbench(Environment environment, Fetch fetch, HeaderQueue& header_queue)
    : environment_{std::move(environment)},
      fetch_{std::move(fetch)},
      cache_{environment_.cache, environment_.cache_limit},
      slot_{sandbox_setup(environment_)},
      compiler_{environment_, cache_, slot_, header_queue} {}

sandbox::Slot& Workbench::side_slot(std::size_t index) {
    while (side_slots_.size() <= index) {
        side_slots_.emplace_back(sandbox_setup(environment_));
    }
    return side_slots_[index];
}

DataFile Workbench::data(const Hash& hash) const {
    auto entry = cache_.find_or_make(key_of({"data", hash.hex}), [&](const std::filesystem::path& draft) {
        write_chunks(draft / "data", [&](const ChunkSink& sink) { fetch_(hash, sink); });
        return true;
    });
    auto path = entry->path / "data";
    return {std::move(*entry), std::move(path)};
}

Sources Workbench::sources(const Task& task, const problems::Program& program) const {
    return {.language = program.language,
            .files = read(task, program.files),
            .entry_point = program.entry_point,
            .rules = program.rules};
}

std::map<std::string, std::string> Workbench::read(const Task& task, const problems::Folder& folder) const {
    std::map<std::string, std::string> files;
    for (const auto& [name, key] : folder) {
        files[name] = read_file(data(task.files.at(key)).path);
    }
    return files;
}

void Workbench::add_data_files(const Task& task, Sources& sources) const {
    for (auto& [name, bytes] : read(task, task.definition.data_files)) {
        sources.files[name] = std::move(bytes);
        sources.rules.resources.push_back(name);
    }
}

Executable Workbench::tool(const Task& task, const problems::Program& program, const Message& role) {
    Sources files = sources(task, program);
    if (const config::Language* language = language_of(files, environment_.languages)) {
        add_data_files(task, files);
        add_unbuffering(files, *language);
    }
    Build build = compiler_.compile(files, {.tool = true});
    if (!build.executable) {
        const Message log = joined({as_message(brief(build.log)), build.notes}, "\n");
        throw BrokenProblem{say("{0} {1} does not compile: {2}", role, program.name, log)};
    }
    return std::move(*build.executable);
}

}  // namespace gavel::pipeline
