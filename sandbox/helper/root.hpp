// The file system that a run sees.
#pragma once

#include <filesystem>
#include <map>

#include "sandbox/protocol.hpp"
#include "support/fd.hpp"

namespace gavel::sandbox {

// Where the job's input file is mounted. A descriptor opened there cannot be reopened for writing.
inline constexpr const char* input_mount_point = "/dev/input";

// A mount namespace that holds only the read-only root. Each run gets a copy with its own parts added.
class Root {
public:
    // The caller has a mount namespace of its own that shows the host, and is in it again afterwards.
    explicit Root(const Preparation& preparation);

    // Moves the caller, the first process of a new PID namespace, into a new copy.
    void enter(const Job& job) const;

private:
    enum class Layer { writable, hidden, visible };

    Fd namespace_;
    // Laid for each run, parents first. Hiding once would not do: an upgrade that replaces a file uncovers it.
    std::map<std::filesystem::path, Layer> layers_;
};

}  // namespace gavel::sandbox
