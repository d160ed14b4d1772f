// Everything that one judging slot works with. Nothing starts until it is used. Not thread-safe.
#pragma once

#include <deque>
#include <filesystem>
#include <stdexcept>

#include "judge/model/task.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/pipeline/compile/compiler.hpp"
#include "judge/pipeline/environment.hpp"
#include "sandbox/slot.hpp"

namespace gavel::pipeline {

// The problem itself is at fault, such as by a checker that does not compile, so trying again is of no use.
struct BrokenProblem : std::runtime_error {
    explicit BrokenProblem(Message why) : std::runtime_error{why.english()}, cause{std::move(why)} {}
    Message cause;
};

// Stays on disk while this lives.
struct DataFile {
    Cache::Entry entry;
    std::filesystem::path path;
};

class Workbench {
public:
    Workbench(Environment environment, Fetch fetch, HeaderQueue& header_queue);

    [[nodiscard]] const Environment& environment() const { return environment_; }
    [[nodiscard]] const Cache& cache() const { return cache_; }
    [[nodiscard]] Compiler& compiler() { return compiler_; }
    [[nodiscard]] sandbox::Slot& slot() { return slot_; }
    // For the programs that run beside the one in slot(), from 0.
    [[nodiscard]] sandbox::Slot& side_slot(std::size_t index);

    // From the cache, or else fetched into it.
    [[nodiscard]] DataFile data(const Hash& hash) const;
    [[nodiscard]] Sources sources(const Task& task, const problems::Program& program) const;
    [[nodiscard]] std::map<std::string, std::string> read(const Task& task, const problems::Folder& folder) const;
    // Lays the task's data files beside a program, in place of any of its own with their names.
    void add_data_files(const Task& task, Sources& sources) const;
    // Compiles one of the task's own programs, or throws BrokenProblem. `role` is such as "the checker".
    [[nodiscard]] Executable tool(const Task& task, const problems::Program& program, const Message& role);

private:
    Environment environment_;
    Fetch fetch_;
    Cache cache_;
    sandbox::Slot slot_;
    std::deque<sandbox::Slot> side_slots_;
    Compiler compiler_;
};

}  // namespace gavel::pipeline
