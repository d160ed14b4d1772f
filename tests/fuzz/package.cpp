// Every package reader, on a folder or an archive. A source is refused with Refused, or else exports and reads back.
#include "problems/package.hpp"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "problems/contest_listing.hpp"
#include "support/archive.hpp"
#include "tests/fuzz/scratch.hpp"
#include "tests/problems/bundle.hpp"

namespace {

namespace fs = std::filesystem;

void write_source(std::string_view input, const fs::path& source) {
    if (gavel::starts_like_archive(input)) {
        std::ofstream{source, std::ios::binary} << input;
        return;
    }
    fs::create_directory(source);
    for (const auto& [name, content] : gavel::tests::unbundle(input)) {
        if (!name.starts_with('/') && name.find("..") == std::string::npos) {
            std::error_code ignored;
            fs::create_directories((source / name).parent_path(), ignored);
            std::ofstream{source / name, std::ios::binary} << content;
        }
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gavel::problems;
    const fs::path top = gavel::tests::fuzzing_folder() / "run";
    fs::create_directories(top / "staging");
    write_source({reinterpret_cast<const char*>(data), size}, top / "source");

    const ReadingOptions options{.encoding = size % 2 == 0 ? "" : "GBK"};
    bool exported = false;
    try {
        if (size % 8 == 0) {
            read_contest(top / "source", top / "staging", options, [](const ContestListing&) {},
                         {.take = [](const Package&, ReadingProgress) {},
                          .skip = [](const gavel::Refusal&, ReadingProgress) {}});
            fs::remove_all(top);
            return 0;
        }
        const Package package = read_packages(top / "source", top / "staging", options).packages.at(0);
        if (size % 8 < 6) {  // Exporting and reading again costs twice what reading does.
            fs::remove_all(top);
            return 0;
        }
        fs::create_directory(top / "again");
        write_package(package, top / "export");
        exported = true;
        if (read_packages(top / "export", top / "again").packages.at(0).tests.size() != package.tests.size()) {
            std::abort();
        }
    } catch (const gavel::Refused& error) {
        if (exported) {
            std::cerr << "the export was refused: " << error.what() << '\n';
            std::abort();
        }
    }
    fs::remove_all(top);
    return 0;
}
