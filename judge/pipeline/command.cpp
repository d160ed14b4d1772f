#include "judge/pipeline/command.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace gavel::pipeline {

config::Words expand(const config::Words& command, const Placeholders& placeholders) {
    config::Words words;
    for (std::string word : command) {
        bool whole = false;
        for (std::size_t open = word.find('{'); open != std::string::npos; open = word.find('{', open)) {
            const std::size_t close = word.find('}', open);
            const auto found = placeholders.find(word.substr(open + 1, close - open - 1));
            if (close == std::string::npos || found == placeholders.end()) {
                ++open;
            } else if (open == 0 && close + 1 == word.size()) {
                words.insert(words.end(), found->second.begin(), found->second.end());
                whole = true;
                break;
            } else {
                const std::string value = found->second.empty() ? "" : found->second.front();
                word.replace(open, close - open + 1, value);
                open += value.size();
            }
        }
        if (!whole) {
            words.push_back(std::move(word));
        }
    }
    return words;
}

// The files themselves tell versions apart, and asking a compiler would cost a run each time.
std::string toolchain_version(const config::Language& language) {
    std::string version;
    for (const std::string& name : language.toolchain) {
        std::error_code missing;
        const auto file = std::filesystem::canonical(name, missing);
        version += fmt::format("{} {} {}\n", file.string(), std::filesystem::file_size(file, missing),
                               std::filesystem::last_write_time(file, missing).time_since_epoch().count());
    }
    return version;
}

}  // namespace gavel::pipeline
