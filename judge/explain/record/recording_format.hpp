// What the recorders in config/programs/recorder write: lines of fields that tabs part. Flags are 0 or 1.
//
//   step FILE LINE READ PRINTED AFTER_GAP     and then its calls, each followed by its variables:
//   call DEPTH FUNCTION
//   value NAME TEXT
//   list NAME ITEM...
//   unset FILE LINE VARIABLE ELEMENT DECLARED_ON ALLOCATED IN_TEXT
//   failed FILE LINE OFFSET CHECKED
//   ran FILE LINE NUMBER COUNT                the count is 0 for what is only a part of a statement
//   repeats FILE LINE DEPTH READ_FAILED       it ran in the second half of a run that was stopped
//   end ENDING READ
#pragma once

#include <string>
#include <string_view>

#include "judge/explain/record/recording.hpp"
#include "support/byte_size.hpp"

namespace gavel::explain {

// A recorder keeps every step until it reaches one of these, and steps that print until it reaches twice as much.
inline constexpr std::size_t most_early_steps = 1000;
inline constexpr ByteSize most_early_bytes = kib(256);
// With room for the summary. Nothing beyond it is read.
inline constexpr ByteSize largest_recording = mib(1);

// One text for what the recorder wrote and what the program printed.
[[nodiscard]] std::string with_output(std::string_view recorded, std::string_view output);

// Of such a text. It passes over what makes no sense, and what goes beyond the recorders' own limits.
[[nodiscard]] Recording read_recording(std::string_view text);

}  // namespace gavel::explain
