// A package as text, with the contents of its files in place of their keys and paths, so that two can be compared.
#pragma once

#include <boost/describe.hpp>
#include <boost/mp11/algorithm.hpp>
#include <fmt/core.h>

#include <chrono>
#include <fstream>
#include <iterator>
#include <string>
#include <type_traits>

#include "problems/package.hpp"

namespace gavel::tests {

inline std::string contents(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

class Summary {
public:
    explicit Summary(const problems::Package& package) : package_{package} {
        problems::Definition definition = package.definition;
        // The format has no name for a checker but that of its folder.
        if (definition.checker) {
            definition.checker->program.name.clear();
        }
        for (problems::Statement& statement : definition.statements) {
            statement.file = file(statement.file);
        }
        definition.editorial = file(definition.editorial);
        for (problems::Example& example : definition.examples) {
            example = {example.name,
                       file(example.input),
                       file(example.output),
                       file(example.interaction),
                       file(example.input_download),
                       file(example.output_download)};
        }
        add("problem", definition);
        for (const problems::PackageTest& test : package.tests) {
            add("test", test.info);
            add("test.input", contents(test.input));
            add("test.answer", test.answer ? contents(*test.answer) : "(none)");
        }
    }

    std::string text;

private:
    [[nodiscard]] std::string file(const problems::FileKey& key) const {
        return key.empty() ? "" : contents(package_.files.at(key));
    }

    template <typename T>
    void add(const std::string& name, const T& value) {
        if constexpr (boost::describe::has_describe_members<T>::value) {
            boost::mp11::mp_for_each<boost::describe::describe_members<T, boost::describe::mod_public>>(
                [&](auto member) { add(name + "." + member.name, value.*member.pointer); });
        } else if constexpr (std::is_same_v<T, problems::Folder>) {
            for (const auto& [path, key] : value) {
                add(name + "/" + path, file(key));
            }
        } else if constexpr (std::is_enum_v<T>) {
            add(name, static_cast<int>(value));
        } else if constexpr (std::is_same_v<T, ByteSize>) {
            add(name, value.bytes);
        } else if constexpr (std::is_same_v<T, std::chrono::milliseconds>) {
            add(name, value.count());
        } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
            text += fmt::format("{} = {}\n", name, value);
        } else if constexpr (requires { value.has_value(); }) {
            if (value) {
                add(name, *value);
            }
        } else if constexpr (requires { value.second; }) {
            add(name + "/" + value.first, value.second);
        } else {
            for (const auto& item : value) {
                add(name, item);
            }
        }
    }

    const problems::Package& package_;
};

}  // namespace gavel::tests
