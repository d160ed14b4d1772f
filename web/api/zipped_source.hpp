// A source as the Contest API carries it: the one file of a zip archive.
#pragma once

#include <string>
#include <string_view>

#include "config/byte_size.hpp"
#include "judge/service/refusal.hpp"

namespace gavel::web {

[[nodiscard]] service::Refusal not_one_file();

// Unpacks one byte more than `limit` at most, so that a source over it is refused as any other is.
[[nodiscard]] service::OrRefusal<std::string> zipped_source(std::string_view zip, ByteSize limit);

}  // namespace gavel::web
