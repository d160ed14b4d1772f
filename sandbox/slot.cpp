#include "sandbox/slot.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <stop_token>
#include <utility>

#include "sandbox/helper_process.hpp"
#include "sandbox/host_files.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/remedy.hpp"
#include "sandbox/system.hpp"
#include "support/disk.hpp"

namespace gavel::sandbox {
namespace {

// Debugging output must not decide a verdict, however small the limit on the answer is.
constexpr ByteSize least_error_limit = mib(64);

// The helper enforces the wall limit. One that is this late is stuck.
constexpr std::chrono::seconds helper_patience{60};

constexpr std::chrono::milliseconds interruption_period{10};

// Standard output or standard error of a run, read as it comes.
struct Drain {
    Fd pipe;
    ByteSize limit;
    OutputSink sink;
    ByteSize total;

    [[nodiscard]] bool over_limit() const { return total > limit; }

    void read_some() {
        std::array<char, 64 << 10> buffer;
        const auto count = static_cast<std::uint64_t>(
            must(TEMP_FAILURE_RETRY(::read(pipe.get(), buffer.data(), buffer.size())), "read the output of a run"));
        if (count == 0) {
            pipe.reset();
        } else if (sink && total < limit) {
            sink({buffer.data(), std::min(count, limit.bytes - total.bytes)});
        }
        total.bytes += count;
    }
};

OutputSink after_token(const std::string& token, OutputSink sink) {
    return [sink = std::move(sink), awaited = token + "\n", forged = false](std::string_view piece) mutable {
        const std::size_t length = std::min(piece.size(), awaited.size());
        forged = forged || !awaited.starts_with(piece.substr(0, length));
        awaited.erase(0, length);
        if (!forged && piece.size() > length) {
            sink(piece.substr(length));
        }
    };
}

// A descriptor of a file could be reopened for writing. A pipe is opened up, so that /dev/stdin and its like work.
Fd shared_pipe(Fd end) {
    struct stat status{};
    must(::fstat(end.get(), &status), "examine a stream of the run");
    if (!S_ISFIFO(status.st_mode)) {
        throw Failure{"a descriptor given to a run must be a pipe"};
    }
    ::fchmod(end.get(), 0666);
    return end;
}

Fd connect_drain(Drain& drain) {
    Pipe pipe = make_pipe();
    drain.pipe = std::move(pipe.reader);
    return shared_pipe(std::move(pipe.writer));
}

std::string checked_name(std::string name) {
    const std::filesystem::path path{name};
    if (name.empty() || path.is_absolute() || std::ranges::find(path, "..") != path.end()) {
        throw Failure{fmt::format("\"{}\" cannot name a file in the sandbox", name)};
    }
    return name;
}

Job describe_job(const Request& request, ReadableFiles& files) {
    if (request.command.empty()) {
        throw Failure{"a run needs a command"};
    }
    Job job{.command = request.command,
            .environment = request.environment,
            .limits = request.limits,
            .ignore_sigpipe = request.ignore_sigpipe};
    for (const Mount& mount : request.mounts) {
        job.mount_names.push_back(checked_name(mount.name));
        job.mount_sources.push_back(files.provide(mount.host));
    }
    for (const Product& product : request.products) {
        job.products.push_back(checked_name(product.name));
    }
    if (const auto* file = std::get_if<std::filesystem::path>(&request.input)) {
        job.input_size = {std::filesystem::file_size(*file)};  // Throws unless it is a regular file.
        job.input_file = files.provide(*file);
        job.input_name = request.wiring.input.empty() ? "" : checked_name(request.wiring.input);
        job.typed_input = request.wiring.typed;
    }
    if (!request.wiring.output.empty()) {
        job.products.push_back(checked_name(request.wiring.output));
        job.limits.scratch = std::max(job.limits.scratch, job.limits.output + mib(1));
    }
    return job;
}

}  // namespace

struct Slot::State {
    Setup setup;
    std::optional<HelperProcess> helper;
    std::function<bool()> interruption;

    [[nodiscard]] bool interrupted() const { return interruption && interruption(); }

    void start_helper() {
        try {
            helper.emplace(setup);
        } catch (const HelperDied&) {
            throw;
        } catch (const std::runtime_error& error) {
            throw Failure{fmt::format("the sandbox cannot start: {}. {}", error.what(),
                                      remedy_for(observe_host(), error.what()))};
        }
    }

    void submit(const Job& job, const std::vector<Fd>& descriptors) {
        // A helper that died while idle has cost nothing yet.
        if (!helper->channel().send(job, descriptors)) {
            start_helper();
            helper->channel().send(job, descriptors);
        }
    }

    // Reads both streams until the helper has reported and they are empty.
    Report follow(const Limits& limits, Drain& output, Drain& errors, std::vector<Fd>& products) {
        Channel& channel = helper->channel();
        const std::chrono::milliseconds wait = interruption ? interruption_period : std::chrono::seconds{1};
        std::chrono::milliseconds silence{};
        std::optional<Report> report;
        bool stopped = false;
        bool wanted_back = false;
        while (!report || output.pipe || errors.pipe) {
            std::array<pollfd, 3> events{{{output.pipe.get(), POLLIN, 0},
                                          {errors.pipe.get(), POLLIN, 0},
                                          {report ? -1 : channel.descriptor(), POLLIN, 0}}};
            const int timeout = report ? 0 : static_cast<int>(wait.count());
            if (must(TEMP_FAILURE_RETRY(::poll(events.data(), events.size(), timeout)), "wait for a run") == 0) {
                if (report) {
                    break;  // A helper that another thread is starting holds the pipes open for a moment.
                }
                silence += wait;
            }
            if (silence - helper_patience > limits.wall_time) {
                throw HelperDied{"the sandbox helper stopped answering"};
            }
            if (events[0].revents != 0) {
                output.read_some();
            }
            if (events[1].revents != 0) {
                errors.read_some();
            }
            if (events[2].revents != 0) {
                report = helper->receive_report(&products);
            }
            wanted_back = wanted_back || (!report && interrupted());
            if ((wanted_back || output.over_limit() || errors.over_limit()) && !std::exchange(stopped, true)) {
                channel.send(Job{});
            }
        }
        if (wanted_back) {
            throw Interrupted{};
        }
        return *report;
    }

    Outcome run(Request& request) {
        if (interrupted()) {
            throw Interrupted{};
        }
        if (!helper) {
            start_helper();
        }
        ReadableFiles files{helper->identity()};
        const Job job = describe_job(request, files);

        std::string kept_errors;
        Drain output{.limit = request.limits.output};
        Drain output_file{.limit = request.limits.output};
        Drain errors{.limit = std::max(request.limits.output, least_error_limit), .sink = [&](std::string_view piece) {
                         kept_errors += piece.substr(0, request.kept_errors.bytes - kept_errors.size());
                     }};
        if (auto* sink = std::get_if<OutputSink>(&request.output)) {
            output.sink = request.wiring.token.empty() ? *sink : after_token(request.wiring.token, *sink);
            output_file.sink = output.sink;
        }
        if (!request.wiring.output.empty() && !request.wiring.keep_standard_output) {
            output.sink = nullptr;
        }
        std::vector<Fd> descriptors;
        auto* output_pipe = std::get_if<Fd>(&request.output);
        descriptors.push_back(output_pipe != nullptr ? shared_pipe(std::move(*output_pipe)) : connect_drain(output));
        descriptors.push_back(connect_drain(errors));
        if (auto* input_pipe = std::get_if<Fd>(&request.input)) {
            descriptors.push_back(shared_pipe(std::move(*input_pipe)));
        }
        submit(job, descriptors);
        descriptors.clear();

        std::vector<Fd> products;
        const std::stop_callback stop{request.stop, [this] { helper->channel().send(Job{}); }};
        Report report = follow(request.limits, output, errors, products);
        for (std::size_t i = 0; i < products.size(); ++i) {
            if (const std::size_t index = report.products.at(i); index < request.products.size()) {
                save_product(products[i], request.products[index].host);
            } else {
                output_file.pipe = std::move(products[i]);
            }
        }
        while (output_file.pipe && !output_file.over_limit()) {
            output_file.read_some();
        }
        Outcome outcome = std::move(report.outcome);
        if (output.over_limit() || errors.over_limit() || output_file.over_limit()) {
            outcome.ending = Ending::output_limit;
        }
        outcome.errors_cut = errors.total.bytes > kept_errors.size();
        outcome.errors = std::move(kept_errors);
        return outcome;
    }
};

Slot::Slot(Setup setup) : state_{std::make_unique<State>()} {
    state_->setup = std::move(setup);
}

Slot::~Slot() = default;

void Slot::interrupt_when(std::function<bool()> condition) {
    state_->interruption = std::move(condition);
}

Outcome Slot::run(Request request) {
    // Whatever went wrong, the sink included, a run may be under way: it ends with its helper.
    try {
        return state_->run(request);
    } catch (const Interrupted&) {
        throw;
    } catch (const std::filesystem::filesystem_error& error) {
        state_->helper.reset();
        if (is_disk_full(error)) {
            throw;
        }
        throw Failure{error.what()};
    } catch (...) {
        state_->helper.reset();
        throw;
    }
}

}  // namespace gavel::sandbox
