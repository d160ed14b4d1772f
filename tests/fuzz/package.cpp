// Every package reader, on a folder or a zip. A source is refused with Refused, or else exports and reads back.
#include "problems/package.hpp"

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tests/problems/bundle.hpp"

namespace {

namespace fs = std::filesystem;

void write_source(std::string_view input, const fs::path& source) {
    if (input.starts_with("PK")) {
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
    static const fs::path top = fs::temp_directory_path() / ("gavel-fuzz-" + std::to_string(::getpid()));
    fs::create_directories(top / "staging");
    fs::create_directories(top / "again");
    write_source({reinterpret_cast<const char*>(data), size}, top / "source");

    bool exported = false;
    try {
        const Package package = read_packages(top / "source", top / "staging").packages.at(0);
        write_package(package, top / "export");
        exported = true;
        if (read_packages(top / "export", top / "again").packages.at(0).tests.size() != package.tests.size()) {
            std::abort();
        }
    } catch (const Refused& error) {
        if (exported) {
            std::cerr << "the export was refused: " << error.what() << '\n';
            std::abort();
        }
    }
    fs::remove_all(top);
    return 0;
}
