// One place to run untrusted commands, one after another.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "sandbox/request.hpp"

namespace gavel::sandbox {

// The sandbox itself failed; this says nothing about the command. The message gives the remedy where one is known.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The helper died during a run. The next run starts a new one, so the caller may repeat its request.
struct HelperDied : Failure {
    using Failure::Failure;
};

// The slot's owner wanted it back. Not a std::exception, so that no handler takes it for a fault.
struct Interrupted {};

struct Setup {
    // Host paths that every run sees read-only at the same place, beside the system's programs, libraries and
    // headers. Those that do not exist are skipped. Their content must be readable by all; folders above need not.
    std::vector<std::filesystem::path> visible;
    // Host paths that no run may see, even below a visible one. The running executable always is one.
    // A visible path below a hidden one stays visible.
    std::vector<std::filesystem::path> hidden;
};

// Not thread-safe. The helper process starts with the first run.
class Slot {
public:
    explicit Slot(Setup setup);
    ~Slot();
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

    // Throws Failure, also when the command cannot be executed, and std::system_error when a host file cannot be
    // written. Descriptors in the request are closed as soon as the run holds them, so that the far end of a pipe
    // sees the program end.
    [[nodiscard]] Outcome run(Request request);

    // Later runs ask the condition when they start and every 10 ms. Once it holds they end and throw Interrupted.
    // An empty one never holds.
    void interrupt_when(std::function<bool()> condition);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// Slot::interrupt_when, for as long as this lives.
class InterruptibleSlot {
public:
    InterruptibleSlot(Slot& slot, std::function<bool()> condition) : slot_{slot} {
        slot_.interrupt_when(std::move(condition));
    }
    ~InterruptibleSlot() { slot_.interrupt_when({}); }
    InterruptibleSlot(const InterruptibleSlot&) = delete;
    InterruptibleSlot& operator=(const InterruptibleSlot&) = delete;

private:
    Slot& slot_;
};

}  // namespace gavel::sandbox
