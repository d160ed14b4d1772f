#include "sandbox/helper_process.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sandbox/embedded.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/system.hpp"

namespace gavel::sandbox {
namespace {

constexpr int start_timeout_ms = 120'000;
constexpr int exit_timeout_ms = 10'000;

// A Boost.Process initializer: the socket as standard input, and nothing else of the judge's. The library
// keeps only the standard streams open until exec, so the executable takes the place of standard error.
struct Detached {
    int socket;
    int null;
    int executable;

    template <typename Launcher, typename... Rest>
    boost::system::error_code on_setup(Launcher& launcher, Rest&&... /*unused*/) {
        static constexpr std::array<const char*, 1> no_variables{};
        launcher.env = no_variables.data();
        return {};
    }

    template <typename... Rest>
    boost::system::error_code on_exec_setup(Rest&&... /*unused*/) {
        const bool done = ::dup2(socket, STDIN_FILENO) >= 0 && ::dup2(null, STDOUT_FILENO) >= 0 &&
                          ::dup2(executable, STDERR_FILENO) >= 0 && ::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) == 0;
        return {done ? 0 : errno, boost::system::system_category()};
    }

    // The library would call exit(), which flushes the judge's buffers a second time.
    template <typename... Rest>
    void on_exec_error(Rest&&... /*unused*/) {
        ::_exit(127);
    }
};

// A judge started with a standard stream closed gets that number for its next descriptor.
Fd above_standard_streams(const Fd& descriptor) {
    return Fd{must(::fcntl(descriptor.get(), F_DUPFD_CLOEXEC, 3), "duplicate a descriptor")};
}

// The helper's executable is a sealed file in memory, so nothing has to be installed beside the binary.
const Fd& helper_executable() {
    static const Fd file = [] {
        const Fd image{
            must(::memfd_create("gavel-sandbox", MFD_CLOEXEC | MFD_ALLOW_SEALING), "create the helper's file")};
        for (std::string_view rest = embedded_programs().at("helper"); !rest.empty();) {
            rest.remove_prefix(must(::write(image.get(), rest.data(), rest.size()), "write the helper's file"));
        }
        must(::fcntl(image.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK), "seal the helper's file");
        // Some kernels refuse to execute a file that is open for writing.
        return above_standard_streams(open_path("/proc/self/fd/" + std::to_string(image.get()), O_RDONLY));
    }();
    return file;
}

std::filesystem::path own_executable() {
    constexpr std::string_view replaced = " (deleted)";
    std::string path = std::filesystem::read_symlink("/proc/self/exe");
    if (path.ends_with(replaced)) {
        path.resize(path.size() - replaced.size());
    }
    return path;
}

// The helper has another working directory, and compares hidden paths by where they lead.
Setup resolved(Setup setup) {
    setup.hidden.push_back(own_executable());
    setup.hidden.emplace_back("/usr/bin/gavel");  // An installed copy holds the bundled solvers too.
    std::erase(setup.visible, "");
    std::erase(setup.hidden, "");
    for (std::filesystem::path& path : setup.visible) {
        path = std::filesystem::absolute(path);
    }
    for (std::filesystem::path& path : setup.hidden) {
        std::error_code unreachable;
        const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), unreachable);
        path = ((unreachable ? std::filesystem::absolute(path) : real) / "").parent_path();
    }
    return setup;
}

bool await_event(int descriptor, short events, int timeout_ms) {
    pollfd event{descriptor, events, 0};
    return TEMP_FAILURE_RETRY(::poll(&event, 1, timeout_ms)) > 0;
}

}  // namespace

struct HelperProcess::Child {
    explicit Child(Detached detached) : process{context, "/proc/self/fd/2", std::vector<std::string>{}, detached} {}

    boost::asio::io_context context;
    boost::process::v2::process process;  // Killed, if it still runs, and reaped on destruction.
};

HelperProcess::HelperProcess(const Setup& setup) {
    // Before the fork: finding the cgroups may move the judge, which must be alone for that.
    const Preparation preparation{resolved(setup), cgroup_home(), identity_};
    {
        std::array<int, 2> ends{};
        must(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "create a socket for the helper");
        channel_ = Channel{Fd{ends[0]}};
        const Fd socket = above_standard_streams(Fd{ends[1]});
        const Fd null = above_standard_streams(open_path("/dev/null", O_WRONLY));
        child_ = std::make_unique<Child>(Detached{socket.get(), null.get(), helper_executable().get()});
    }
    await_step();
    map_identity(child_->process.id(), identity_);
    channel_.send(preparation);
    await_step();
}

HelperProcess::~HelperProcess() {
    ::shutdown(channel_.descriptor(), SHUT_WR);
    await_event(channel_.descriptor(), 0, exit_timeout_ms);
}

void HelperProcess::await_step() {
    if (!await_event(channel_.descriptor(), POLLIN, start_timeout_ms)) {
        throw Failure{"the sandbox helper does not answer"};
    }
    receive_report();
}

Report HelperProcess::receive_report(std::vector<Fd>* products) {
    const auto report = channel_.receive<Report>(products);
    if (!report) {
        throw HelperDied{"the sandbox helper died"};
    }
    if (!report->failure.empty()) {
        throw Failure{report->failure};
    }
    return *report;
}

}  // namespace gavel::sandbox
