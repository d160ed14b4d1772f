#include "tests/problems/fixture.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <fstream>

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

std::vector<std::string> in_english(const std::vector<Message>& messages) {
    std::vector<std::string> texts;
    std::ranges::transform(messages, std::back_inserter(texts), &Message::english);
    return texts;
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
    archive* writer = archive_write_new();
    EXPECT_EQ(archive_write_set_format_filter_by_ext(writer, name.c_str()), ARCHIVE_OK);
    EXPECT_EQ(archive_write_open_filename(writer, path.c_str()), ARCHIVE_OK);
    for (const auto& [member, content] : files) {
        const bool link = content.starts_with("-> ");
        archive_entry* entry = archive_entry_new();
        archive_entry_copy_pathname(entry, member.c_str());
        archive_entry_set_mode(entry, (link ? AE_IFLNK : AE_IFREG) | 0644);
        archive_entry_copy_symlink(entry, link ? content.c_str() + 3 : nullptr);
        archive_entry_set_size(entry, link ? 0 : std::ssize(content));
        archive_write_header(writer, entry);
        archive_write_data(writer, content.data(), link ? 0 : content.size());
        archive_entry_free(entry);
    }
    EXPECT_EQ(archive_write_free(writer), ARCHIVE_OK);
    return path;
}

problems::Reading Packages::read_all(const fs::path& source) {
    return problems::read_packages(source, folder({}, "staging"), options);
}

problems::Package Packages::read(const fs::path& source) {
    const problems::Reading reading = read_all(source);
    EXPECT_THAT(in_english(reading.refusals), testing::IsEmpty());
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
