// What a student sends: a program in one file or several, or the outputs of an output-only task.
#pragma once

#include <boost/describe/class.hpp>

#include <map>
#include <string>
#include <string_view>

namespace gavel {

// Bytes by relative path.
using SourceFiles = std::map<std::string, std::string>;

// What outputs have in place of a language.
inline constexpr std::string_view outputs_language = "output";

struct Source {
    std::string language;  // An id from languages.toml, or outputs_language.
    std::string bytes;     // Of the main file.
    std::string name;      // The main file's path. Empty for a program in one file, which the judge names itself.
    SourceFiles others;

    // Copies that keep the other files.
    [[nodiscard]] Source with_bytes(std::string changed) const { return {language, std::move(changed), name, others}; }
    [[nodiscard]] Source in_language(std::string id) const { return {std::move(id), bytes, name, others}; }
    // With new bytes for that file: the main one, unless another has the path.
    [[nodiscard]] Source with_file(const std::string& path, std::string changed) const {
        Source copy = *this;
        (others.contains(path) ? copy.others[path] : copy.bytes) = std::move(changed);
        return copy;
    }

    [[nodiscard]] bool is_outputs() const { return language == outputs_language; }

    // The main file's bytes, unless another has that path.
    [[nodiscard]] const std::string& file(const std::string& path) const {
        const auto found = others.find(path);
        return found == others.end() ? bytes : found->second;
    }

    // All of them. `lone_name` is for a program in one file.
    [[nodiscard]] SourceFiles files(const std::string& lone_name = "") const {
        SourceFiles all = others;
        all[name.empty() ? lone_name : name] = bytes;
        return all;
    }

    friend bool operator==(const Source&, const Source&) = default;
};
BOOST_DESCRIBE_STRUCT(Source, (), (language, bytes, name, others))

}  // namespace gavel
