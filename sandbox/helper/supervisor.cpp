#include "sandbox/helper/supervisor.hpp"

#include <linux/openat2.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <optional>
#include <utility>

#include "sandbox/helper/meter.hpp"
#include "sandbox/helper/program.hpp"
#include "sandbox/helper/typist.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds sampling_period{10};

Streams arrange_streams(const Job& job, std::vector<Fd> descriptors) {
    Fd input = descriptors.size() > 2 ? std::move(descriptors[2])
                                      : open_path(job.input_file.empty() ? "/dev/null" : input_mount_point, O_RDONLY);
    return {std::move(input), std::move(descriptors.at(0)), std::move(descriptors.at(1))};
}

// Collects ended children, and returns the status of the program if it is among them.
std::optional<int> reap(Meter& meter, pid_t program, int options) {
    std::optional<int> found;
    int status = 0;
    rusage usage{};
    for (pid_t pid = 0; (pid = ::wait4(-1, &status, options | __WALL, &usage)) > 0;) {
        meter.count_ended(usage);
        if (pid == program) {
            found = status;
        }
    }
    return found;
}

// Fills in how and when the program ended, or which limit it must be stopped for.
Outcome watch(const Workplace& workplace, const Limits& limits, pid_t program, Meter& meter, Clock::time_point start,
              std::optional<Typist>& typist) {
    std::array<pollfd, 4> events{{{workplace.child_signals.get(), POLLIN, 0},
                                  {workplace.channel.descriptor(), POLLIN, 0},
                                  {workplace.helper.get(), POLLIN, 0},
                                  {typist ? typist->descriptor() : -1, POLLIN, 0}}};
    const Clock::time_point deadline = start + limits.wall_time;
    for (Clock::time_point next_sample = std::min(start + sampling_period, deadline);;) {
        const auto pause = std::chrono::ceil<std::chrono::milliseconds>(next_sample - Clock::now());
        must(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), std::max(static_cast<int>(pause.count()), 0))),
             "wait for the run");
        if (events[2].revents != 0) {
            ::_exit(1);
        }
        if (signalfd_siginfo signal{}; ::read(workplace.child_signals.get(), &signal, sizeof signal) > 0) {
            if (const auto status = reap(meter, program, WNOHANG)) {
                return WIFEXITED(*status) ? Outcome{.ending = Ending::exited, .exit_code = WEXITSTATUS(*status)}
                                          : Outcome{.ending = Ending::signalled, .signal = WTERMSIG(*status)};
            }
        }
        if (events[1].revents != 0) {
            return {.ending = Ending::signalled, .signal = SIGKILL};  // A Stop, or the judge is gone.
        }
        if (typist && (events[3].revents & POLLIN) != 0) {
            typist->serve_read();
        }
        const Clock::time_point now = Clock::now();
        if (now < next_sample) {
            continue;
        }
        meter.sample();
        if (meter.over_memory_limit()) {
            return {.ending = Ending::memory_limit};
        }
        if (meter.cpu_time() > limits.cpu_time) {
            return {.ending = Ending::cpu_limit};
        }
        if (now >= deadline) {
            return {.ending = Ending::wall_limit};
        }
        next_sample = std::min(Clock::now() + sampling_period, deadline);
    }
}

// A run that ended by itself may have passed a limit since the last sample.
void settle(Outcome& outcome, const Limits& limits, const Meter& meter) {
    outcome.cpu_time = meter.cpu_time();
    outcome.peak_memory = meter.peak_memory();
    if (meter.over_memory_limit()) {
        outcome.ending = Ending::memory_limit;
    } else if (outcome.signal == SIGXFSZ) {
        outcome.ending = Ending::output_limit;
    } else if (outcome.cpu_time > limits.cpu_time) {
        outcome.ending = Ending::cpu_limit;
    }
    outcome.starved = outcome.ending == Ending::wall_limit && meter.mostly_awake();
}

// Empty unless the name is a regular file in the working directory, reached without a link.
Fd open_product(const std::string& name) {
    open_how how{.flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
                 .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
    Fd file{static_cast<int>(::syscall(SYS_openat2, AT_FDCWD, name.c_str(), &how, sizeof how))};
    if (!file && errno != ENOENT && errno != ELOOP && errno != ENOTDIR && errno != ENXIO) {
        fail("open the product", name);
    }
    struct stat status{};
    return file && ::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) ? std::move(file) : Fd{};
}

}  // namespace

Supervised supervise(const Workplace& workplace, const Cgroup& cgroup, const Job& job, std::vector<Fd> descriptors) {
    if (::getpid() != 1) {
        throw Failure{"the run has no PID namespace of its own"};  // Killing "every process" below relies on it.
    }
    workplace.root.enter(job);
    Streams streams = arrange_streams(job, std::move(descriptors));
    std::optional<Typist> typist;
    if (job.typed_input) {
        typist.emplace(streams, workplace.input_filter);
    }
    Meter meter{job, cgroup};
    const Clock::time_point start = Clock::now();
    const Program program{job, std::move(streams), workplace.identity, cgroup, workplace.filter};

    Supervised result;
    Outcome& outcome = result.report.outcome;
    outcome = watch(workplace, job.limits, program.pid(), meter, start, typist);
    outcome.ended_at = Clock::now();
    outcome.wall_time = std::chrono::duration_cast<std::chrono::microseconds>(outcome.ended_at - start);
    ::kill(-1, SIGKILL);
    reap(meter, program.pid(), 0);
    program.confirm_started();
    meter.finish();
    settle(outcome, job.limits, meter);

    for (std::size_t index = 0; index < job.products.size(); ++index) {
        if (Fd file = open_product(job.products[index])) {
            result.report.products.push_back(index);
            result.products.push_back(std::move(file));
        }
    }
    result.left_files = scratch_in_use() > kib(256);
    return result;
}

}  // namespace gavel::sandbox
