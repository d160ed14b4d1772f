// A slot, a private folder and short ways to run the probe program or the compiler.
#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <ostream>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "sandbox/slot.hpp"

namespace gavel::sandbox {

using Command = std::vector<std::string>;

void PrintTo(Ending ending, std::ostream* out);

// Multiplied by GAVEL_TEST_SLOWDOWN, for emulated machines.
[[nodiscard]] std::chrono::milliseconds scaled(int milliseconds);

[[nodiscard]] bool eventually(const std::function<bool()>& condition);

struct Ran : Outcome {
    std::string output;
};

[[nodiscard]] Ran run_in(Slot& slot, Request request);

// With the probe at /in/probe, and time limits that a busy machine does not reach.
[[nodiscard]] Request command(Command words);
[[nodiscard]] Request probe(Command action);

// A run in a slot and a thread of its own, stopped on destruction.
class Background {
public:
    // Returns once the run has printed that many lines.
    Background(Request request, int lines);
    ~Background() { stop_.request_stop(); }

    [[nodiscard]] const std::string& output() const { return output_; }
    [[nodiscard]] bool running() const;
    // Without `stop`, waits for the run to end by itself. Throws what Slot::run threw.
    Outcome finish(bool stop = true);

    Slot slot{{}};

private:
    std::string output_;
    std::stop_source stop_;
    Fd reader_;
    std::future<Outcome> outcome_;
};

// Up to a newline or the end of the pipe.
[[nodiscard]] std::string read_line(const Fd& pipe);
// Whether every writer is gone, or goes within the time.
[[nodiscard]] bool hangs_up(const Fd& pipe, std::chrono::milliseconds within = {});

[[nodiscard]] std::vector<pid_t> children_of(pid_t parent);

class SandboxTest : public testing::Test {
protected:
    SandboxTest();
    ~SandboxTest() override;

    // A file readable by all, below a folder that only this user can enter.
    std::filesystem::path file(const std::filesystem::path& name, std::string_view content);
    [[nodiscard]] Request compilation(std::string_view source, Command options = {"-fsyntax-only"});
    [[nodiscard]] Ran run(Request request) { return run_in(*slot, std::move(request)); }
    void use(sandbox::Setup setup) { slot.emplace(std::move(setup)); }

    std::filesystem::path folder;
    std::optional<Slot> slot;
};

}  // namespace gavel::sandbox
