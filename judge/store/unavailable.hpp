// The one storage failure that callers treat differently from a bug.
#pragma once

#include <stdexcept>

namespace gavel::store {

// The disk is full or the database is locked. Nothing was changed, and the same call may work later.
struct Unavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace gavel::store
