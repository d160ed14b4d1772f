#include "support/tidy_text.hpp"

#include <array>
#include <fstream>
#include <string>
#include <utility>

#include "support/text.hpp"

namespace gavel {

void tidy_text(const std::filesystem::path& file, const ChunkSink& sink) {
    bool first_chunk = true;
    bool line_has_text = false;
    std::string spaces;  // Held back until text follows them.
    read_chunks(file, [&](std::string_view chunk) {
        if (std::exchange(first_chunk, false)) {
            chunk = without_byte_order_mark(chunk);
        }
        std::string tidy;
        for (const char c : chunk) {
            if (c == ' ' || c == '\t') {
                spaces += c;
                continue;
            }
            if (c != '\n' && c != '\r') {
                tidy.append(spaces).push_back(c);
                line_has_text = true;
            } else if (std::exchange(line_has_text, false)) {
                tidy += '\n';
            }
            spaces.clear();
        }
        sink(tidy);
    });
    if (line_has_text) {
        sink("\n");
    }
}

bool is_utf16(const std::filesystem::path& file) {
    std::array<char, 2> start{};
    std::ifstream{file, std::ios::binary}.read(start.data(), start.size());
    return starts_as_utf16({start.data(), start.size()});
}

}  // namespace gavel
