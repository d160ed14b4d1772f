#include "judge/explain/task/reading.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel::explain {

ReadingFaults reading_faults(const Recording& run, std::string_view input) {
    using enum ReadingFault::Kind;
    ReadingFaults faults;
    if (!run.unread(input).empty()) {
        faults.insert({.kind = leaves_input});
    }
    if (const auto& read = run.failed_read) {
        const bool at_the_end = trimmed(input.substr(std::min(read->offset, input.size()))).empty();
        faults.insert({at_the_end ? fails_at_the_end : fails_before_the_end, read->at});
    }
    return faults;
}

}  // namespace gavel::explain
