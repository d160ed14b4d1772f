// Small packages, written to disk from tables of files.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "problems/package.hpp"
#include "tests/problems/summary.hpp"

namespace gavel::tests {

using Files = std::map<std::string, std::string>;

// `files` laid over `base`.
Files operator+(const Files& base, Files files);
Files inside(const std::string& folder, const Files& files);

// The same packages seed the fuzzer: tests/fuzz/seeds/package/<name>, where a line "==> path" starts each file.
Files example(const std::string& name);

std::vector<std::string> test_names(const problems::Package& package);
std::vector<std::string> in_english(const std::vector<Message>& messages);
std::string file_of(const problems::Package& package, const problems::FileKey& key);

class Packages : public testing::Test {
protected:
    Packages();
    ~Packages() override;

    std::filesystem::path new_path(const std::string& name);
    std::filesystem::path folder(const Files& files, const std::string& name = "sum");
    // Or any other archive that `name` asks for. A file whose content starts with "-> " becomes a link.
    std::filesystem::path zip(const Files& files, const std::string& name = "sum.zip");

    problems::Reading read_all(const std::filesystem::path& source);
    problems::Package read(const std::filesystem::path& source);
    problems::Package read(const Files& files) { return read(folder(files)); }
    // The message with which the source is refused.
    std::string refusal(const std::filesystem::path& source);
    std::string refusal(const Files& files) { return refusal(folder(files)); }

    problems::ReadingOptions options;

private:
    std::filesystem::path root_;
    int paths_ = 0;
};

}  // namespace gavel::tests
