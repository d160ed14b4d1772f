#include "judge/pipeline/interaction.hpp"

#include <fcntl.h>

#include <array>
#include <atomic>
#include <future>
#include <stop_token>
#include <system_error>

namespace gavel::pipeline {
namespace {

struct Channel {
    Fd reading;
    Fd writing;
};

Channel open_channel() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error{errno, std::generic_category(), "cannot create a pipe"};
    }
    return {Fd{ends[0]}, Fd{ends[1]}};
}

Fd duplicate_end(const Fd& end) {
    Fd copy{::fcntl(end.get(), F_DUPFD_CLOEXEC, 0)};
    if (!copy) {
        throw std::system_error{errno, std::generic_category(), "cannot duplicate a pipe"};
    }
    return copy;
}

// One side of the conversation. The judge holds on to both of its ends for as long as it runs.
struct Party {
    Fd input;
    Fd output;
    std::stop_source stop_other;

    // `on_end` says whether to stop the other side.
    void run(sandbox::Slot& slot, sandbox::Request request, const std::function<bool(sandbox::Outcome)>& on_end) {
        try {
            request.input = duplicate_end(input);
            request.output = duplicate_end(output);
            if (on_end(slot.run(std::move(request)))) {
                stop_other.request_stop();
            }
        } catch (...) {
            stop_other.request_stop();
            output.reset();
            throw;
        }
        output.reset();
        discard_input();
    }

    void discard_input() const {
        ::fcntl(input.get(), F_SETFL, 0);  // The run may have made it non-blocking.
        std::array<char, 16384> ignored{};
        while (TEMP_FAILURE_RETRY(::read(input.get(), ignored.data(), ignored.size())) > 0) {
        }
    }
};

}  // namespace

Interaction interact(Workbench& bench, sandbox::Request program, sandbox::Request interactor,
                     const std::function<bool(const sandbox::Outcome&)>& is_final) {
    Channel to_program = open_channel();
    Channel to_interactor = open_channel();
    Party contestant{std::move(to_program.reading), std::move(to_interactor.writing)};
    Party jury{std::move(to_interactor.reading), std::move(to_program.writing)};
    program.stop = jury.stop_other.get_token();
    interactor.stop = contestant.stop_other.get_token();
    interactor.limits.wall_time += program.limits.wall_time;

    Interaction interaction;
    std::atomic<bool> program_ended = false;
    auto jury_run = std::async(std::launch::async, [&] {
        jury.run(bench.second_slot(), std::move(interactor), [&](const sandbox::Outcome& outcome) {
            interaction.interactor_ended_first = !program_ended;
            return is_final(outcome);
        });
    });
    contestant.run(bench.slot(), std::move(program), [&](sandbox::Outcome outcome) {
        program_ended = true;
        interaction.program = std::move(outcome);
        return false;
    });
    jury_run.get();
    return interaction;
}

}  // namespace gavel::pipeline
