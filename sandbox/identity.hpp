// Who untrusted code is: the user namespace of a helper.
#pragma once

#include <sys/types.h>

namespace gavel::sandbox {

// The user and group of every run, as it sees them.
inline constexpr uid_t sandbox_id = 65534;

enum class Identity {
    nobody,  // The judge is root, and runs are the host's nobody.
    judge,   // The judge is an ordinary user, and runs are that user without any capability.
};

// Throws Failure when runs could only be the host's root.
[[nodiscard]] Identity choose_identity();

// Fills in the maps of a child's new user namespace.
void map_identity(pid_t helper, Identity identity);

}  // namespace gavel::sandbox
