// A source as the Contest API carries it: the one file of a zip archive.
#pragma once

#include <string>
#include <string_view>

#include "support/byte_size.hpp"
#include "support/refusal.hpp"

namespace gavel::web {

[[nodiscard]] Refusal not_one_file();

// Unpacks one byte more than `limit` at most, so that a source over it is refused as any other is.
[[nodiscard]] std::string zipped_source(std::string_view zip, ByteSize limit);

}  // namespace gavel::web
