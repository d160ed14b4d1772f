#include "judge/pipeline/compile/executable.hpp"

#include <fmt/core.h>

#include "judge/pipeline/command.hpp"
#include "judge/pipeline/compile/preparation.hpp"

namespace gavel::pipeline {

config::Words source_paths(const Sources& sources, const config::Language& language) {
    config::Words paths = compiled_files(sources, language);
    for (std::string& path : paths) {
        path = fmt::format("{}/{}", program_directory, path);
    }
    return paths;
}

Executable::Executable(Cache::Entry entry, const config::Language& language, const Sources& sources,
                       std::optional<Cache::Entry> prepared)
    : entry_{std::move(entry)},
      prepared_{std::move(prepared)},
      language_{&language},
      main_file_{source_paths(sources, language)},
      links_files_{sources.in_working_directory || !sources.rules.resources.empty()},
      unbuffered_{sources.rules.unbuffered} {
    main_file_.resize(1);
}

std::filesystem::path Executable::source() const {
    const std::filesystem::path main = main_file_.front();
    return main.empty() ? main : entry_.path / program_mount / main.lexically_relative(program_directory);
}

sandbox::Limits Executable::limits(std::chrono::milliseconds time, ByteSize memory) const {
    const auto cpu_time = std::chrono::round<std::chrono::milliseconds>(time * language_->time_factor);
    return {.cpu_time = cpu_time,
            .wall_time = 2 * cpu_time + std::chrono::seconds{1},
            .memory = memory + language_->extra_memory};
}

sandbox::Request Executable::request(const sandbox::Limits& limits, const config::Words& arguments) const {
    sandbox::Request request = request_to(language_->run, limits);
    if (launcher) {
        request.command.insert(request.command.end() - 1, launcher->begin(), launcher->end());
    }
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    return request;
}

bool Executable::runs_batches() const {
    return !language_->run_batch.empty() && wiring.input.empty() && wiring.output.empty() && wiring.token.empty();
}

sandbox::Request Executable::batch_request(const sandbox::Limits& limits) const {
    return request_to(language_->run_batch, limits);
}

sandbox::Request Executable::request_to(const config::Words& command, const sandbox::Limits& limits) const {
    const ByteSize extra = language_->extra_memory;
    const ByteSize heap{limits.memory > extra ? limits.memory.bytes - extra.bytes : limits.memory.bytes};
    sandbox::Request request{.command = expand(command, {{"directory", {program_directory}},
                                                         {"prepared", {prepared_directory}},
                                                         {"main", main_file_},
                                                         {"product", {language_->product}},
                                                         {"memory_mib", {std::to_string(heap.in_mib())}}}),
                             .environment = language_->environment,
                             .limits = limits,
                             .mounts = {{entry_.path / program_mount, program_mount}},
                             .wiring = wiring};
    if (prepared_) {
        request.mounts.push_back({prepared_->path / prepared_mount, prepared_mount});
    }
    if (unbuffered_) {
        request.environment.emplace_back("PYTHONUNBUFFERED=1");
    }
    if (links_files_) {
        request.command.insert(request.command.begin(),
                               {"sh", "-c", R"(ln -s "$0"/* . && exec "$@")", program_directory});
    }
    return request;
}

}  // namespace gavel::pipeline
