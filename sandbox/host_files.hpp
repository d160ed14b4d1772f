// Host files on their way into and out of a run.
#pragma once

#include <filesystem>

#include "sandbox/identity.hpp"
#include "support/fd.hpp"

namespace gavel::sandbox {

// Makes files readable for one run. A run that is nobody cannot read what is private to root, so it gets a copy.
class ReadableFiles {
public:
    explicit ReadableFiles(Identity identity) : identity_{identity} {}
    ~ReadableFiles();
    ReadableFiles(const ReadableFiles&) = delete;
    ReadableFiles& operator=(const ReadableFiles&) = delete;

    // The absolute path of the file or folder, or of its copy.
    [[nodiscard]] std::filesystem::path provide(const std::filesystem::path& path);

private:
    Identity identity_;
    std::filesystem::path copies_;  // Private, and created on first need.
    int count_ = 0;
};

// The copy is readable by all, and executable if the product is.
void save_product(const Fd& product, const std::filesystem::path& target);

}  // namespace gavel::sandbox
