#include "judge/pipeline/check/interaction.hpp"

#include <fcntl.h>

#include <array>
#include <atomic>
#include <future>
#include <mutex>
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

// Puts a second pipe behind the channel, and passes everything on after `hear` has seen it.
std::future<void> tap(Channel& channel, ChunkSink hear) {
    Channel onward = open_channel();
    std::swap(channel.reading, onward.reading);
    return std::async(std::launch::async, [ends = std::move(onward), hear = std::move(hear)]() mutable {
        const Channel own = std::move(ends);
        read_chunks(own.reading.get(), "a pipe", [&](std::string_view words) {
            hear(words);
            for (ssize_t written = 0; !words.empty() && written >= 0;) {
                written = TEMP_FAILURE_RETRY(::write(own.writing.get(), words.data(), words.size()));
                words.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
            }
        });
    });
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
                     const std::function<bool(const sandbox::Outcome&)>& is_final, const Listener& listener) {
    std::mutex hearing;
    std::vector<std::future<void>> taps;  // They end once the pipes below are closed.
    Channel to_program = open_channel();
    Channel to_interactor = open_channel();
    if (listener) {
        for (const bool by_program : {false, true}) {
            taps.push_back(tap(by_program ? to_interactor : to_program, [&, by_program](std::string_view words) {
                const std::lock_guard lock{hearing};
                listener(by_program, words);
            }));
        }
    }
    Party contestant{std::move(to_program.reading), std::move(to_interactor.writing)};
    Party jury{std::move(to_interactor.reading), std::move(to_program.writing)};
    program.stop = jury.stop_other.get_token();
    interactor.stop = contestant.stop_other.get_token();
    interactor.limits.wall_time += program.limits.wall_time;

    sandbox::Slot& jury_slot = bench.side_slot(0);
    Interaction interaction;
    std::atomic<bool> program_ended = false;
    auto jury_run = std::async(std::launch::async, [&] {
        jury.run(jury_slot, std::move(interactor), [&](const sandbox::Outcome& outcome) {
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
