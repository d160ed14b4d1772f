#include "web/api/zipped_source.hpp"

#include "support/archive.hpp"

namespace gavel::web {

Refusal not_one_file() {
    return refuse(Refusal::Kind::invalid, "A submission is exactly one file.");
}

std::string zipped_source(std::string_view zip, ByteSize limit) {
    try {
        auto archive = ArchiveReader::of_zip(zip, "files.zip");
        if (archive.next()) {
            std::string source = archive.read(limit + ByteSize{1});
            if (source.size() > limit.bytes || !archive.next()) {
                return source;
            }
        }
    } catch (const Refused&) {
        throw bad_input("The file must be a zip archive, in Base64.");
    }
    throw Refused{not_one_file()};
}

}  // namespace gavel::web
