// A compiled program, ready to run any number of times.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "config/languages.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/pipeline/compile/sources.hpp"
#include "sandbox/request.hpp"

namespace gavel::pipeline {

// The sources and the compiler's product lie in this folder of a cache entry, which the sandbox shows below /in.
inline constexpr const char* program_mount = "program";
inline constexpr const char* program_directory = "/in/program";

// For a package's checkers, validators, generators and solvers: far more than they need, yet an end to a broken one.
inline constexpr sandbox::Limits tool_limits{.cpu_time = std::chrono::seconds{60},
                                             .wall_time = std::chrono::seconds{120},
                                             .memory = mib(2048),
                                             .output = mib(1024),
                                             .scratch = mib(512)};

// Where the sandbox sees the files to compile, the entry point first.
[[nodiscard]] config::Words source_paths(const Sources& sources, const config::Language& language);

class Executable {
public:
    Executable(Cache::Entry entry, const config::Language& language, const Sources& sources,
               std::optional<Cache::Entry> prepared);

    [[nodiscard]] const config::Language& language() const { return *language_; }
    [[nodiscard]] bool is_whole() const { return entry_.is_whole() && (!prepared_ || prepared_->is_whole()); }
    [[nodiscard]] bool is_recorded() const { return launcher.has_value(); }
    // Its main source file, on the host. Empty for a program that scripts build.
    [[nodiscard]] std::filesystem::path source() const;
    // A problem's limits, with the language's allowances added.
    [[nodiscard]] sandbox::Limits limits(std::chrono::milliseconds time, ByteSize memory) const;
    // The caller adds the input, the output and any further mounts.
    [[nodiscard]] sandbox::Request request(const sandbox::Limits& limits, const config::Words& arguments = {}) const;
    // Whether it can run on many inputs with one start of its runtime, by the next request.
    [[nodiscard]] bool runs_batches() const;
    [[nodiscard]] sandbox::Request batch_request(const sandbox::Limits& limits) const;

    sandbox::Wiring wiring;                        // For every request.
    std::optional<config::Words> launcher;         // Of a program that can record its run; see RecordingTools.
    std::shared_ptr<const Sources> awaiting_test;  // Set if it must be built again with each test: see code_tests.hpp.

private:
    [[nodiscard]] sandbox::Request request_to(const config::Words& command, const sandbox::Limits& limits) const;

    Cache::Entry entry_;
    std::optional<Cache::Entry> prepared_;
    const config::Language* language_;
    config::Words main_file_;
    bool links_files_;
    bool unbuffered_;
};

}  // namespace gavel::pipeline
