#include "judge/pipeline/check/communication.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>
#include <system_error>
#include <thread>

#include "support/wakeup.hpp"

namespace gavel::pipeline {
namespace {

constexpr const char* to_manager = "to_manager";
constexpr const char* from_manager = "from_manager";
constexpr std::chrono::milliseconds watching_period{10};
// After one run has failed, for the others to end by themselves. A manager may turn out to be the cause.
constexpr std::chrono::seconds time_to_wind_up{1};

bool ended_cleanly(const sandbox::Outcome& outcome) {
    return outcome.ending == sandbox::Ending::exited && outcome.exit_code == 0;
}

// A FIFO can be written to even where its folder is mounted read-only.
sandbox::Mount make_fifos(const std::filesystem::path& workspace, int process) {
    const std::string name = fmt::format("fifo{}", process);
    const auto folder = workspace / name;
    std::filesystem::create_directory(folder);
    std::filesystem::permissions(folder, std::filesystem::perms{0755});
    for (const char* fifo : {to_manager, from_manager}) {
        if (::mkfifo((folder / fifo).c_str(), 0) != 0) {
            throw std::system_error{errno, std::generic_category(), "cannot create a FIFO"};
        }
        std::filesystem::permissions(folder / fifo, std::filesystem::perms{0666});
    }
    return {folder, name};
}

std::string path_of_fifo(const sandbox::Mount& fifos, const char* fifo) {
    return fmt::format("/in/{}/{}", fifos.name, fifo);
}

// Opening a FIFO waits for its other end. Whoever waits for one that is gone gets on, and finds the FIFO closed.
void release_waiters(const sandbox::Mount& fifos) {
    for (const char* fifo : {to_manager, from_manager}) {
        const Fd both_ends{::open((fifos.host / fifo).c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC)};
    }
}

void connect_process(sandbox::Request& request, const sandbox::Mount& fifos, bool fifo_arguments) {
    const config::Words paths{path_of_fifo(fifos, from_manager), path_of_fifo(fifos, to_manager)};
    request.mounts.push_back(fifos);
    if (fifo_arguments) {
        request.command.insert(request.command.end(), paths.begin(), paths.end());
    } else {
        request.command.insert(request.command.begin(),
                               {"sh", "-c", fmt::format(R"(exec "$@" <{} >{})", paths[0], paths[1]), "sh"});
    }
}

// The manager or one process.
struct Participant {
    Participant(sandbox::Slot& slot, sandbox::Request request) : slot{slot}, request{std::move(request)} {}

    sandbox::Slot& slot;
    sandbox::Request request;
    sandbox::Outcome outcome;
    bool stopped = false;
    std::atomic<bool> ended = false;
};

class JointRun {
public:
    JointRun(Workbench& bench, sandbox::Request manager) : manager_{bench.side_slot(0), std::move(manager)} {}

    void add_process(sandbox::Slot& slot, sandbox::Request request, const sandbox::Mount& fifos) {
        manager_.request.mounts.push_back(fifos);
        manager_.request.command.push_back(path_of_fifo(fifos, to_manager));
        manager_.request.command.push_back(path_of_fifo(fifos, from_manager));
        fifos_.push_back(fifos);
        processes_.emplace_back(slot, std::move(request));
    }

    // The first process runs on the calling thread, as the owner of its slot expects.
    Communicated run() {
        const std::jthread watcher{[this](const std::stop_token& done) { watch(done); }};
        std::vector<std::future<void>> others;
        others.push_back(std::async(std::launch::async, [this] { run(manager_); }));
        for (std::size_t i = 1; i < processes_.size(); ++i) {
            others.push_back(std::async(std::launch::async, [this, i] { run(processes_[i]); }));
        }
        run(processes_.front());
        std::ranges::for_each(others, &std::future<void>::get);
        return {joint_outcome(), manager_.stopped ? std::nullopt : std::optional{manager_.outcome}};
    }

private:
    void run(Participant& one) {
        one.request.stop = stop_.get_token();
        one.request.ignore_sigpipe = true;
        try {
            one.outcome = one.slot.run(std::move(one.request));
        } catch (...) {
            stop_.request_stop();
            throw;
        }
        one.stopped = stop_.stop_requested();
        one.ended = true;
        if (!ended_cleanly(one.outcome)) {
            failed_ = true;
        }
    }

    void watch(const std::stop_token& done) {
        for (std::chrono::milliseconds since_failure{}; !done.stop_requested(); pause_for(watching_period, done)) {
            for (std::size_t i = 0; i < processes_.size(); ++i) {
                if (manager_.ended || processes_[i].ended) {
                    release_waiters(fifos_[i]);
                }
            }
            since_failure += failed_ ? watching_period : std::chrono::milliseconds{};
            if (since_failure >= time_to_wind_up) {
                stop_.request_stop();
            }
        }
    }

    [[nodiscard]] sandbox::Outcome joint_outcome() const {
        const auto failed_first = [](const Participant& process) {
            return std::pair{ended_cleanly(process.outcome), process.outcome.ended_at};
        };
        sandbox::Outcome joint = std::ranges::min_element(processes_, {}, failed_first)->outcome;
        for (const Participant& process : processes_) {
            joint.cpu_time = std::max(joint.cpu_time, process.outcome.cpu_time);
            joint.peak_memory = std::max(joint.peak_memory, process.outcome.peak_memory);
            joint.starved = joint.starved || process.outcome.starved;
        }
        return joint;
    }

    Participant manager_;
    std::deque<Participant> processes_;
    std::vector<sandbox::Mount> fifos_;  // Of each process.
    std::stop_source stop_;
    std::atomic<bool> failed_ = false;
};

}  // namespace

Communicated communicate(Workbench& bench, const problems::Communication& rules, const Executable& program,
                         const sandbox::Limits& limits, sandbox::Request manager) {
    // A process may have to wait until all the others have used their time.
    sandbox::Limits each = limits;
    each.wall_time *= rules.processes;
    manager.limits.wall_time += each.wall_time;

    const TemporaryDirectory workspace = bench.cache().workspace();
    JointRun joint{bench, std::move(manager)};
    for (int i = 0; i < rules.processes; ++i) {
        const sandbox::Mount fifos = make_fifos(workspace.path(), i);
        sandbox::Request request = program.request(each);
        connect_process(request, fifos, rules.fifo_arguments);
        if (rules.processes > 1) {
            request.command.push_back(std::to_string(i));
        }
        joint.add_process(i == 0 ? bench.slot() : bench.side_slot(i), std::move(request), fifos);
    }
    return joint.run();
}

}  // namespace gavel::pipeline
