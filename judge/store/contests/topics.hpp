// The topics of contests, beside topic::contest().
#pragma once

#include "judge/store/changes.hpp"

namespace gavel::store::topic {

inline const Topic contests = "contests";  // One was created or deleted, or its settings changed.

// Whatever the top of a contest's pages tells of.
inline Topic clarifications(const ContestId& id) {
    return "clarifications/" + id;
}

}  // namespace gavel::store::topic
