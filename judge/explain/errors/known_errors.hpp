// The usual messages of compilers, linkers and runtimes, in plain words and with the fix.
#pragma once

#include <optional>
#include <string>

#include "judge/explain/text/diagnosis.hpp"

namespace gavel::explain {

struct KnownError {
    Diagnosis diagnosis;  // Its aside quotes the message.
    std::string subject;  // The name or the text that the message is about, if any.
};

// Empty unless the error's report is one of them. Each says no more than that report proves.
[[nodiscard]] std::optional<KnownError> known_error(const Diagnosis& error);

}  // namespace gavel::explain
