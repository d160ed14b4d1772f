#include "problems/xml.hpp"

#include <memory>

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

}  // namespace gavel::problems
