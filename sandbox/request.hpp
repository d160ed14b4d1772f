// What to run in the sandbox, and what came of it.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "support/byte_size.hpp"
#include "support/fd.hpp"

namespace gavel::sandbox {

// The working directory of every run: empty, writable, and gone afterwards.
inline constexpr std::string_view scratch_directory = "/box";

struct Limits {
    std::chrono::milliseconds cpu_time{1000};  // Of all threads and children together.
    std::chrono::milliseconds wall_time{3000};
    ByteSize memory = mib(256);  // Memory in use, not address space. The stack may take all of it.
    ByteSize output = mib(64);   // Of standard output. Standard error may be as long, and 64 MiB in any case.
    ByteSize scratch = mib(64);  // Of all files written, /tmp included. They count as memory too.
    int processes = 64;          // Threads count.
};

// A host file or folder, shown read-only to this run alone. It may be private to the judge's user,
// but a judge that is root then has to copy it for every run: prefer modes 0644 and 0755 below a private folder.
struct Mount {
    std::filesystem::path host;
    std::string name;  // Appears as /in/<name>.
};

// A file that the run leaves in its scratch directory. Only a regular file is copied out; links are not followed.
struct Product {
    std::string name;
    std::filesystem::path host;  // Not created when the run left no such file.
};

// Receives standard output piece by piece, on the thread that called Slot::run.
using OutputSink = std::function<void(std::string_view)>;

// For a program that does not simply read standard input and write standard output.
struct Wiring {
    std::string input;   // The input appears in its working directory too, read-only. It must be a file.
    std::string output;  // What is left there goes to the sink, in place of standard output.
    bool keep_standard_output = false;
    std::string token;  // The output's first line. The sink gets what follows it, and nothing if it is missing.
    // As at a terminal, the input file arrives a word at a time when the program asks for it, and is echoed to the
    // output between the marks below.
    bool typed = false;
};

inline constexpr char echo_begin = '\x0e';
inline constexpr char echo_end = '\x0f';

struct Request {
    std::vector<std::string> command;      // The program is an absolute path, or a name in /usr/bin.
    std::vector<std::string> environment;  // NAME=value, beside PATH, HOME, TMPDIR and LANG.
    Limits limits;
    std::vector<Mount> mounts;
    std::vector<Product> products;
    // Nothing, a host file that the run cannot change, or the reading end of a pipe.
    std::variant<std::monostate, std::filesystem::path, Fd> input;
    // Discarded, streamed to a sink, or the writing end of a pipe (whose traffic is not limited).
    std::variant<std::monostate, OutputSink, Fd> output;
    ByteSize kept_errors = kib(64);  // How much of the start of standard error to keep.
    bool ignore_sigpipe = false;     // Writing to a closed pipe then fails instead of killing.
    std::stop_token stop;            // Ends the run from any thread, as if by SIGKILL.
    Wiring wiring;
};

enum class Ending { exited, signalled, cpu_limit, wall_limit, memory_limit, output_limit };

struct Outcome {
    Ending ending = Ending::exited;
    int exit_code = 0;
    int signal = 0;
    std::chrono::microseconds cpu_time{};
    std::chrono::microseconds wall_time{};
    ByteSize peak_memory;
    bool starved = false;  // The wall limit fell on a program that was waiting for a CPU rather than sleeping.
    std::string errors;
    bool errors_cut = false;
    std::chrono::steady_clock::time_point ended_at;  // Comparable between slots.
};

}  // namespace gavel::sandbox
