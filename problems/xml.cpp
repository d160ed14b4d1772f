#include "problems/xml.hpp"

#include <algorithm>
#include <memory>

#include "problems/limits.hpp"
#include "support/strings.hpp"

namespace gavel::problems {

Element read_xml(const Entry& file, const std::set<std::string>& bulky,
                 const std::function<void(const Element&)>& take) {
    const auto divert = [&](const std::string& name) -> std::optional<XmlDiversion> {
        if (!bulky.contains(name)) {
            return std::nullopt;
        }
        const auto staged = std::make_shared<StagedFile>(file.workspace());
        return XmlDiversion{[staged](std::string_view piece) { staged->write(piece); },
                            [staged] { return staged->close(); }};
    };
    const auto produce = [&](const ChunkSink& sink) {
        scan_file(file.file(), [&](std::string_view piece) {
            sink(piece);
            return true;
        });
    };
    return parse_xml(file.where(), produce, {.divert = divert, .take = take});
}

bool starts_as(const Entry& file, std::string_view root_tag) {
    // Without its zero bytes, UTF-16 reads the same.
    std::string start = file.is_folder() ? "" : first_bytes(file.file());
    std::erase(start, '\0');
    return start.find(root_tag) < limits::value_length;
}

void read_items(const Entry& file, const std::set<std::string>& bulky, const ProblemSink& sink, const XmlItems& items) {
    std::size_t count = 0;
    const auto take_item = [&](const Element& item) {
        if (!items.is_item(item)) {
            return;
        }
        if (++count > limits::problems) {
            throw bad_input("there are more than {0} problems", limits::problems);
        }
        try {
            sink.take(items.read(item));
        } catch (const Refused& error) {
            sink.skip(refuse(error.refusal.kind, "{0}, item {1} \"{2}\": {3}", file.where(), count,
                             trimmed(items.title_of(item)).substr(0, 200), error.refusal));
        }
    };
    try {
        read_xml(file, bulky, take_item);
    } catch (const Refused& error) {
        throw count == 0 ? error : bad_input("{0}; the rest was not read", error.refusal);
    }
    if (count == 0) {
        throw bad_input("{0} holds no problem", file.where());
    }
}

std::size_t occurrences(const Entry& file, std::string_view mark) {
    std::size_t found = 0;
    std::string text;
    scan_file(file.file(), [&](std::string_view piece) {
        text = text.substr(text.size() - std::min(text.size(), mark.size() - 1)).append(piece);
        for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1)) {
            ++found;
        }
        return true;
    });
    return found;
}

}  // namespace gavel::problems
