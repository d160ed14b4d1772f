#include "tests/sandbox/fixture.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "sandbox/system.hpp"

namespace gavel::sandbox {

void PrintTo(Ending ending, std::ostream* out) {
    constexpr std::array names{"exited", "signalled", "cpu_limit", "wall_limit", "memory_limit", "output_limit"};
    *out << names.at(static_cast<std::size_t>(ending));
}

std::chrono::milliseconds scaled(int milliseconds) {
    const char* slowdown = std::getenv("GAVEL_TEST_SLOWDOWN");
    return std::chrono::milliseconds{milliseconds * (slowdown != nullptr ? leading_number(slowdown) : 1)};
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + scaled(30'000);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    return true;
}

Ran run_in(Slot& slot, Request request) {
    std::string output;
    if (std::holds_alternative<std::monostate>(request.output)) {
        request.output = OutputSink{[&](std::string_view piece) { output += piece; }};
    }
    Outcome outcome = slot.run(std::move(request));
    return {std::move(outcome), std::move(output)};
}

Request command(Command words) {
    return {.command = std::move(words),
            .limits = {.cpu_time = scaled(30'000), .wall_time = scaled(120'000)},
            .mounts = {{std::filesystem::read_symlink("/proc/self/exe").replace_filename("sandbox_probe"), "probe"}}};
}

Request probe(Command action) {
    action.insert(action.begin(), "/in/probe");
    return command(std::move(action));
}

Background::Background(Request request, int lines) {
    Pipe pipe = make_pipe();
    reader_ = std::move(pipe.reader);
    request.output = std::move(pipe.writer);
    request.stop = stop_.get_token();
    outcome_ = std::async(std::launch::async, &Slot::run, &slot, std::move(request));
    for (int line = 0; line < lines; ++line) {
        output_ += read_line(reader_);
    }
}

bool Background::running() const {
    return outcome_.wait_for(std::chrono::seconds{0}) == std::future_status::timeout;
}

Outcome Background::finish(bool stop) {
    if (stop) {
        stop_.request_stop();
    }
    return outcome_.get();
}

std::string read_line(const Fd& pipe) {
    std::string line;
    for (char letter = 0; letter != '\n' && ::read(pipe.get(), &letter, 1) == 1;) {
        line += letter;
    }
    return line;
}

bool hangs_up(const Fd& pipe, std::chrono::milliseconds within) {
    pollfd event{pipe.get(), 0, 0};
    return ::poll(&event, 1, static_cast<int>(within.count())) == 1 && (event.revents & POLLHUP) != 0;
}

std::vector<pid_t> children_of(pid_t parent) {
    std::vector<pid_t> children;
    for (const auto& process : std::filesystem::directory_iterator{"/proc"}) {
        const auto pid = static_cast<pid_t>(leading_number(process.path().filename().native()));
        if (pid != 0 && std::cmp_equal(keyed_number(read_text(process.path() / "status"), "PPid:"), parent)) {
            children.push_back(pid);
        }
    }
    return children;
}

SandboxTest::SandboxTest() {
    ::umask(022);
    std::string name = std::filesystem::temp_directory_path() / "gavel-sandbox-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        fail("create", name);
    }
    folder = name;
    use({});
}

SandboxTest::~SandboxTest() {
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

std::filesystem::path SandboxTest::file(const std::filesystem::path& name, std::string_view content) {
    std::filesystem::path path = folder / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream{path, std::ios::binary} << content;
    return path;
}

Request SandboxTest::compilation(std::string_view source, Command options) {
    options.insert(options.begin(), {"g++", "/in/main.cpp"});
    Request request = command(std::move(options));
    request.mounts.push_back({file("main.cpp", source), "main.cpp"});
    return request;
}

}  // namespace gavel::sandbox
