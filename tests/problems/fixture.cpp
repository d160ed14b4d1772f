#include "tests/problems/fixture.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "problems/zip_archive.hpp"
#include "tests/problems/bundle.hpp"
#include "tests/support/paths.hpp"

namespace gavel::tests {

namespace fs = std::filesystem;

Files operator+(const Files& base, Files files) {
    files.insert(base.begin(), base.end());
    return files;
}

Files inside(const std::string& folder, const Files& files) {
    Files moved;
    for (const auto& [path, content] : files) {
        moved[folder + "/" + path] = content;
    }
    return moved;
}

Files example(const std::string& name) {
    return unbundle(contents(source_directory() / "tests/fuzz/seeds/package" / name));
}

std::vector<std::string> test_names(const problems::Package& package) {
    std::vector<std::string> names;
    names.reserve(package.tests.size());
    for (const auto& test : package.tests) {
        names.push_back(test.info.name);
    }
    return names;
}

std::string file_of(const problems::Package& package, const problems::FileKey& key) {
    return contents(package.files.at(key));
}

Packages::Packages() : root_{fs::temp_directory_path() / ("gavel-packages-" + std::to_string(::getpid()))} {}

Packages::~Packages() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

fs::path Packages::new_path(const std::string& name) {
    const fs::path parent = root_ / std::to_string(++paths_);
    fs::create_directories(parent);
    return parent / name;
}

fs::path Packages::folder(const Files& files, const std::string& name) {
    fs::path top = new_path(name);
    fs::create_directory(top);
    for (const auto& [path, content] : files) {
        fs::create_directories((top / path).parent_path());
        if (content.starts_with("-> ")) {
            fs::create_symlink(content.substr(3), top / path);
        } else {
            std::ofstream{top / path, std::ios::binary} << content;
        }
    }
    return top;
}

fs::path Packages::zip(const Files& files, const std::string& name) {
    fs::path path = new_path(name);
    problems::ZipArchive archive = problems::open_zip(path, ZIP_CREATE, name);
    for (const auto& [member, content] : files) {
        const bool link = content.starts_with("-> ");
        const std::string_view bytes = std::string_view{content}.substr(link ? 3 : 0);
        const auto index = zip_file_add(archive.get(), member.c_str(),
                                        zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0), 0);
        zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                         static_cast<zip_uint32_t>((link ? S_IFLNK : S_IFREG) | 0644) << 16);
    }
    EXPECT_EQ(zip_close(archive.release()), 0);
    return path;
}

problems::Reading Packages::read_all(const fs::path& source) {
    return problems::read_packages(source, folder({}, "staging"));
}

problems::Package Packages::read(const fs::path& source) {
    const problems::Reading reading = read_all(source);
    EXPECT_THAT(reading.refusals, testing::IsEmpty());
    EXPECT_EQ(reading.packages.size(), 1U);
    return reading.packages.at(0);
}

std::string Packages::refusal(const fs::path& source) {
    try {
        read_all(source);
    } catch (const Refused& error) {
        return error.what();
    }
    return "(accepted)";
}

}  // namespace gavel::tests
