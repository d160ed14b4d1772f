#include "config/languages.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

#include "config/built_in.hpp"

namespace gavel::config {
namespace {

[[noreturn]] void refuse_language(const toml::source_region& where, std::string_view reason) {
    throw std::runtime_error{fmt::format("{}, line {}: {}", where.path ? *where.path : "", where.begin.line, reason)};
}

const toml::table& language_table(const toml::node& node) {
    if (!node.is_table()) {
        refuse_language(node.source(), "expected a table");
    }
    return *node.as_table();
}

void read_field(const toml::node& node, std::string& field) {
    if (!node.is_string()) {
        refuse_language(node.source(), "expected text in quotes");
    }
    field = node.as_string()->get();
}

void read_field(const toml::node& node, bool& field) {
    if (!node.is_boolean()) {
        refuse_language(node.source(), "expected true or false");
    }
    field = node.as_boolean()->get();
}

void read_field(const toml::node& node, double& field) {
    field = node.value_or(0.0);
    if (!(field > 0 && field <= 100)) {
        refuse_language(node.source(), "expected a number above 0 and at most 100");
    }
}

void read_field(const toml::node& node, ByteSize& field) {
    const auto count = node.value<std::uint16_t>();
    if (!count) {
        refuse_language(node.source(), "expected a whole number of MiB, at most 65535");
    }
    field = mib(*count);
}

void read_field(const toml::node& node, Words& field) {
    if (!node.is_array()) {
        refuse_language(node.source(), R"(expected a list, such as ["a", "b"])");
    }
    field.clear();
    for (const toml::node& item : *node.as_array()) {
        read_field(item, field.emplace_back());
    }
}

void read_field(const toml::node& node, std::set<std::string>& field) {
    Words words;
    read_field(node, words);
    field = {words.begin(), words.end()};
}

void read_field(const toml::node& node, std::map<std::string, Words>& field) {
    for (const auto& [key, value] : language_table(node)) {
        read_field(value, field[std::string{key.str()}]);
    }
}

void read_field(const toml::node& node, std::map<std::string, std::string>& files) {
    for (const auto& [key, value] : language_table(node)) {
        std::string& text = files[std::string{key.str()}];
        if (const auto name = value.at_path("built_in").value<std::string>(); !name) {
            read_field(value, text);
        } else if (const auto found = built_in_files().find("programs/" + *name); found != built_in_files().end()) {
            text = found->second;
        } else {
            refuse_language(value.source(), fmt::format("no file '{}' is built in", *name));
        }
    }
}

using FieldReaders = std::map<std::string_view, std::function<void(const toml::node&)>>;

template <typename Field>
auto into_field(Field& field) {
    return [&field](const toml::node& node) { read_field(node, field); };
}

void read_fields(const toml::node& node, const FieldReaders& readers) {
    for (const auto& [key, value] : language_table(node)) {
        const auto reader = readers.find(key.str());
        if (reader == readers.end()) {
            refuse_language(value.source(), fmt::format("unknown key '{}'", key.str()));
        }
        reader->second(value);
    }
}

// What an entry starts from: nothing, or the language that it says it is like.
Language base_language(const toml::table& entry, const std::vector<Language>& earlier) {
    const toml::node* like = entry.get("like");
    if (like == nullptr) {
        return {};
    }
    const Language* found = find_language(earlier, like->value_or(std::string_view{}));
    if (found == nullptr) {
        refuse_language(like->source(), "'like' must name an earlier language");
    }
    Language base = *found;
    base.id.clear();
    base.tries.clear();
    if (entry.contains("run")) {
        base.run_batch.clear();  // It stands in for the other language's way to run.
    }
    return base;
}

// Takes the compiler from `prefix`/bin, and whatever else of the toolchain is there.
void move_toolchain(Language& language, const std::filesystem::path& prefix) {
    const auto move = [&](std::string& program, bool always) {
        const auto moved = prefix / "bin" / std::filesystem::path{program}.filename();
        if (std::error_code unreadable; always || std::filesystem::exists(moved, unreadable)) {
            program = moved;
        }
    };
    for (std::string& file : language.toolchain) {
        move(file, &file == &language.toolchain.front());
    }
    for (Words* command : {&language.compile, &language.run, &language.run_batch, &language.prepare.command}) {
        if (!command->empty()) {
            move(command->front(), false);
        }
    }
    language.visible.push_back(prefix);
    // Some of conda's launchers find their files by the second.
    std::erase_if(language.environment, [](const std::string& variable) {
        return variable.starts_with("PATH=") || variable.starts_with("CONDA_PREFIX=");
    });
    language.environment.push_back(fmt::format("PATH={}:/usr/bin", (prefix / "bin").string()));
    language.environment.push_back("CONDA_PREFIX=" + prefix.string());
}

Language read_language(const toml::node& entry, const std::vector<Language>& earlier) {
    Language language = base_language(language_table(entry), earlier);
    std::string prefix;
    const FieldReaders precompile{{"command", into_field(language.precompile.command)},
                                  {"flags", into_field(language.precompile.flags)},
                                  {"epilogue", into_field(language.precompile.epilogue)},
                                  {"files", into_field(language.precompile.files)},
                                  {"conflict_messages", into_field(language.precompile.conflict_messages)},
                                  {"any_order", into_field(language.precompile.any_order)},
                                  {"headers", into_field(language.precompile.headers)}};
    const FieldReaders prepare{{"command", into_field(language.prepare.command)},
                               {"products", into_field(language.prepare.products)},
                               {"files", into_field(language.prepare.files)}};
    read_fields(entry, {{"like", [](const toml::node&) {}},
                        {"id", into_field(language.id)},
                        {"name", into_field(language.name)},
                        {"extensions", into_field(language.extensions)},
                        {"editor_mode", into_field(language.editor_mode)},
                        {"package", into_field(language.package)},
                        {"icpc_code", into_field(language.icpc_code)},
                        {"toolchain", into_field(language.toolchain)},
                        {"prefix", into_field(prefix)},
                        {"visible", into_field(language.visible)},
                        {"tries", into_field(language.tries)},
                        {"standard", into_field(language.standard)},
                        {"compile", into_field(language.compile)},
                        {"flags", into_field(language.flags)},
                        {"fallback_flags", into_field(language.fallback_flags)},
                        {"limit_messages", into_field(language.limit_messages)},
                        {"files", into_field(language.files)},
                        {"precompile", [&](const toml::node& node) { read_fields(node, precompile); }},
                        {"prepare", [&](const toml::node& node) { read_fields(node, prepare); }},
                        {"product", into_field(language.product)},
                        {"by_products", into_field(language.by_products)},
                        {"run", into_field(language.run)},
                        {"run_batch", into_field(language.run_batch)},
                        {"environment", into_field(language.environment)},
                        {"time_factor", into_field(language.time_factor)},
                        {"extra_memory_mib", into_field(language.extra_memory)},
                        {"exception_message", into_field(language.exception_message)},
                        {"heap_limit_message", into_field(language.heap_limit_message)},
                        {"probe", into_field(language.probe)},
                        {"slow_probe", into_field(language.slow_probe)}});

    const std::map<std::string_view, bool> missing{{"id", language.id.empty()},
                                                   {"name", language.name.empty()},
                                                   {"extensions", language.extensions.empty()},
                                                   {"toolchain", language.toolchain.empty()},
                                                   {"run", language.run.empty() && language.tries.empty()}};
    for (const auto& [key, is_missing] : missing) {
        if (is_missing) {
            refuse_language(entry.source(), fmt::format("this language lacks '{}'", key));
        }
    }
    if (!std::ranges::all_of(language.extensions, [](const auto& extension) { return extension.starts_with('.'); })) {
        refuse_language(entry.source(), R"(extensions start with a dot, such as ".rs")");
    }
    if (!prefix.empty()) {
        if (!prefix.starts_with('/')) {
            refuse_language(entry.source(), R"('prefix' must be a whole path, such as "/opt/go")");
        }
        move_toolchain(language, prefix);
    }
    if (language.icpc_code.empty()) {
        language.icpc_code = language.id;
    }
    language.installed = std::ranges::all_of(language.toolchain, [](const std::string& path) {
        std::error_code unreadable;
        return std::filesystem::exists(path, unreadable);
    });
    return language;
}

void add_languages(const toml::node& entries, std::vector<Language>& languages) {
    if (!entries.is_array()) {
        refuse_language(entries.source(), "each language starts with [[language]]");
    }
    for (const toml::node& entry : *entries.as_array()) {
        Language language = read_language(entry, languages);
        const auto same = std::ranges::find(languages, language.id, &Language::id);
        (same == languages.end() ? languages.emplace_back() : *same) = std::move(language);
    }
    // An entry may try languages that follow it.
    for (const toml::node& entry : *entries.as_array()) {
        for (const std::string& id : find_language(languages, entry.at_path("id").value_or(""))->tries) {
            const Language* tried = find_language(languages, id);
            if (tried == nullptr || !tried->tries.empty()) {
                refuse_language(entry.source(), fmt::format("'{}' is not a language with commands of its own", id));
            }
        }
    }
}

}  // namespace

std::vector<Language> load_languages(const std::optional<std::filesystem::path>& file) {
    std::vector<Language> languages;
    const FieldReaders top{{"language", [&](const toml::node& entries) { add_languages(entries, languages); }}};
    try {
        read_fields(toml::parse(built_in_files().at("languages.toml"), std::string_view{"languages.toml"}), top);
        if (file) {
            read_fields(toml::parse_file(file->string()), top);
        }
    } catch (const toml::parse_error& error) {
        refuse_language(error.source(), error.description());
    }
    return languages;
}

const Language* find_language(const std::vector<Language>& languages, std::string_view id) {
    const auto found = std::ranges::find(languages, id, &Language::id);
    return found == languages.end() ? nullptr : &*found;
}

const Language* language_of_file(const std::vector<Language>& languages, const std::filesystem::path& file) {
    // The exact spelling goes first, since .C is C++ and .c is C.
    const std::string written = file.extension();
    for (const std::string& extension : {written, boost::to_lower_copy(written)}) {
        const Language* found = nullptr;
        for (const Language& language : languages) {
            if (std::ranges::count(language.extensions, extension) > 0 &&
                (found == nullptr || (language.installed && !found->installed))) {
                found = &language;
            }
        }
        if (found != nullptr) {
            return found;
        }
    }
    return nullptr;
}

std::string extension_of(const std::vector<Language>& languages, std::string_view id) {
    const Language* language = find_language(languages, id);
    return language == nullptr ? ".txt" : language->extensions.front();
}

}  // namespace gavel::config
