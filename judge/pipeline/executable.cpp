#include "judge/pipeline/executable.hpp"

#include "judge/pipeline/command.hpp"

namespace gavel::pipeline {

Executable::Executable(Cache::Entry entry, const config::Language& language, std::string main_file)
    : entry_{std::move(entry)}, language_{&language}, main_file_{std::move(main_file)} {}

sandbox::Limits Executable::limits(std::chrono::milliseconds time, ByteSize memory) const {
    const auto cpu_time = std::chrono::round<std::chrono::milliseconds>(time * language_->time_factor);
    return {.cpu_time = cpu_time,
            .wall_time = 2 * cpu_time + std::chrono::seconds{1},
            .memory = memory + language_->extra_memory};
}

sandbox::Request Executable::request(const sandbox::Limits& limits, const config::Words& arguments) const {
    const ByteSize extra = language_->extra_memory;
    const ByteSize heap{limits.memory > extra ? limits.memory.bytes - extra.bytes : limits.memory.bytes};
    sandbox::Request request{.command = expand(language_->run, {{"directory", {program_directory}},
                                                                {"main", {main_file_}},
                                                                {"product", {language_->product}},
                                                                {"memory_mib", {std::to_string(heap.in_mib())}}}),
                             .environment = language_->environment,
                             .limits = limits,
                             .mounts = {{entry_.path / program_mount, program_mount}}};
    request.command.insert(request.command.end(), arguments.begin(), arguments.end());
    return request;
}

}  // namespace gavel::pipeline
