#include "judge/pipeline/interaction.hpp"

#include <fcntl.h>

#include <array>
#include <atomic>
#include <exception>
#include <future>
#include <system_error>

namespace gavel::pipeline {
namespace {

struct Channel {
    sandbox::Fd reading;
    sandbox::Fd writing;
};

Channel open_channel() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot create a pipe"};
    }
    return {sandbox::Fd{ends[0]}, sandbox::Fd{ends[1]}};
}

sandbox::Fd duplicate_end(const sandbox::Fd& end) {
    sandbox::Fd copy{::fcntl(end.get(), F_DUPFD_CLOEXEC, 0)};
    if (!copy) {
        throw std::system_error{errno, std::generic_category(), "cannot duplicate a pipe"};
    }
    return copy;
}

// One side of the conversation. The judge holds on to both of its ends for as long as it runs.
struct Party {
    sandbox::Fd input;
    sandbox::Fd output;
    int place = 0;  // 1 for the first to end.

    sandbox::Outcome run(sandbox::Slot& slot, sandbox::Request request, std::atomic<int>& ended) {
        sandbox::Outcome outcome;
        std::exception_ptr failure;
        try {
            request.input = duplicate_end(input);
            request.output = duplicate_end(output);
            outcome = slot.run(std::move(request));
        } catch (...) {
            failure = std::current_exception();
            request = {};
        }
        place = ++ended;
        output.reset();
        discard_input();
        if (failure) {
            std::rethrow_exception(failure);
        }
        return outcome;
    }

    void discard_input() const {
        ::fcntl(input.get(), F_SETFL, 0);  // The run may have made it non-blocking.
        std::array<char, 16384> ignored{};
        while (TEMP_FAILURE_RETRY(::read(input.get(), ignored.data(), ignored.size())) > 0) {
        }
    }
};

}  // namespace

Interaction interact(Workbench& bench, sandbox::Request program, sandbox::Request interactor) {
    Channel to_program = open_channel();
    Channel to_interactor = open_channel();
    Party contestant{std::move(to_program.reading), std::move(to_interactor.writing)};
    Party jury{std::move(to_interactor.reading), std::move(to_program.writing)};
    interactor.limits.wall_time += program.limits.wall_time;

    std::atomic<int> ended = 0;
    auto jury_run =
        std::async(std::launch::async, [&] { return jury.run(bench.second_slot(), std::move(interactor), ended); });
    Interaction interaction;
    interaction.program = contestant.run(bench.slot(), std::move(program), ended);
    interaction.interactor = jury_run.get();
    interaction.interactor_ended_first = jury.place == 1;
    return interaction;
}

}  // namespace gavel::pipeline
