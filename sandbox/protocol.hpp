// What a slot and its helper tell each other:
//
//   helper: Report (the namespaces exist)    slot: Preparation    helper: Report (ready)
//   slot: Job, perhaps a Stop                helper: Report       ... and so on for every run
#pragma once

#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

#include "sandbox/cgroup_home.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/request.hpp"
#include "sandbox/slot.hpp"

namespace gavel::sandbox {

struct Preparation {
    Setup setup;
    CgroupHome cgroups;
    Identity identity{};

    auto fields() {
        return std::tie(setup.visible, setup.hidden, cgroups.version, cgroups.cpu, cgroups.memory, identity);
    }
};

// Sent with the descriptors of standard output, standard error and, if it is a pipe, standard input.
// A job without a command is a Stop: it ends the current run, if there still is one.
struct Job {
    std::vector<std::string> command;
    std::vector<std::string> environment;
    Limits limits;
    std::vector<std::filesystem::path> mount_sources;
    std::vector<std::string> mount_names;
    std::vector<std::string> products;
    std::filesystem::path input_file;
    ByteSize input_size;
    bool ignore_sigpipe = false;
    std::string input_name;
    bool typed_input = false;

    auto fields() {
        return std::tie(command, environment, limits, mount_sources, mount_names, products, input_file, input_size,
                        ignore_sigpipe, input_name, typed_input);
    }
};

// Sent with a descriptor for each product found.
struct Report {
    std::string failure;  // Empty when all went well.
    Outcome outcome;
    std::vector<std::size_t> products;  // Indexes into Job::products.

    auto fields() {
        return std::tie(failure, outcome.ending, outcome.exit_code, outcome.signal, outcome.cpu_time, outcome.wall_time,
                        outcome.peak_memory, outcome.starved, outcome.ended_at, products);
    }
};

}  // namespace gavel::sandbox
