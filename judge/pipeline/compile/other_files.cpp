#include "judge/pipeline/compile/other_files.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "judge/model/language_profile.hpp"
#include "judge/model/main_file.hpp"
#include "judge/model/sent_files.hpp"
#include "support/strings.hpp"

namespace gavel::pipeline {
namespace {

// By its name or that of a folder, or as a Python package, which goes before a module of its name.
bool clashes(const std::string& name, const std::string& taken) {
    return name == taken || name.starts_with(taken + "/") || taken.starts_with(name + "/") ||
           name == without_extension(taken) + "/__init__.py";
}

bool clashes_with_any(const std::string& name, const SourceFiles& taken) {
    return std::ranges::any_of(taken, [&](const auto& file) { return clashes(name, file.first); });
}

bool any_starts_program(const SourceFiles& files, const config::Language& language) {
    return std::ranges::any_of(files, [&](const auto& file) {
        return is_in_language(file.first, language) && starts_program(file.second, language);
    });
}

bool is_named_main(const std::string& name) {
    const std::string stem = lower_case(without_extension(base_name(name)));
    return stem == "main" || stem == "__main__";
}

// Her own way to try her code, or her copy of the problem's driver. In Python it may hold her functions too.
bool is_own_driver(const SourceFiles::node_type& main, const config::Language& language, const SourceFiles& included) {
    const LanguageProfile& profile = profile_of(language.icpc_code);
    const bool may_be_solution = profile.syntax == Syntax::python && is_named_main(main.key()) &&
                                 main.mapped().find("def ") != std::string::npos;
    return (profile.is_c_or_cpp || is_named_main(main.key()) || included.contains(main.key())) && !may_be_solution &&
           starts_program(main.mapped(), language);
}

// As a driver that imports `stack` does for stack.py, unless it takes that from `solution`.
bool asks_for_name(const SourceFiles& included, const std::string& name, const config::Language& language) {
    return std::ranges::any_of(included, [&](const auto& file) {
        const auto stems = stems_used_by(file.second, language);
        return stems.contains(without_extension(base_name(name))) && !stems.contains("solution");
    });
}

}  // namespace

SourceFiles set_other_files_aside(Sources& sources, const config::Language& language, const SourceFiles& included,
                                  const problems::GraderNames& names) {
    if (!sources.has_own_names) {
        return {};
    }
    SourceFiles others = std::exchange(sources.files, {});
    auto main = others.extract(sources.entry_point);
    std::erase_if(others, [&](const auto& file) { return clashes_with_any(file.first, included); });
    const auto is_source = [&](const auto& file) { return is_in_language(file.first, language); };
    const bool has_driver = any_starts_program(included, language);
    const std::string asked_for =
        (names.submission.empty() ? "solution" : names.submission) + language.extensions.front();
    if (has_driver && others.contains(asked_for)) {
        others.insert(std::exchange(main, others.extract(asked_for)));
    } else if (has_driver && is_own_driver(main, language, included)) {
        if (const auto next = std::ranges::find_if(others, is_source); next != others.end()) {
            main = others.extract(next);
        }
    }
    const bool is_alone = std::ranges::none_of(others, is_source) && !asks_for_name(included, main.key(), language);
    if (clashes_with_any(main.key(), included) || (has_driver && (is_alone || is_named_main(main.key())))) {
        main.key() = "main" + language.extensions.front();
    }
    sources.entry_point = main.key();
    sources.files.insert(std::move(main));
    return others;
}

void put_other_files_back(Sources& sources, const config::Language& language, SourceFiles others,
                          const problems::Definition& definition) {
    if (others.empty()) {
        return;
    }
    // Settled first, or a file of hers could outrank the driver by its name.
    if (const auto compiled = compiled_files(sources, language); sources.entry_point.empty() && !compiled.empty()) {
        sources.entry_point = compiled.front();
    }
    std::erase_if(others, [&](const auto& file) {
        return clashes_with_any(file.first, sources.files) || clashes_with_any(file.first, language.files) ||
               clashes_with_any(file.first, definition.data_files) || clashes(file.first, definition.input_file) ||
               clashes(file.first, definition.output_file);
    });
    const bool is_c = profile_of(language.icpc_code).is_c_or_cpp;
    const bool has_main = is_c && any_starts_program(sources.files, language);
    std::set<std::string> includes;
    for (const SourceFiles* files : {&sources.files, &others}) {
        for (const auto& [name, bytes] : *files) {
            std::ranges::move(quoted_includes(bytes), std::inserter(includes, includes.end()));
        }
    }
    for (const auto& [name, bytes] : others) {
        if (!is_in_language(name, language)) {
            sources.in_working_directory = sources.in_working_directory || !is_header_name(name);
        } else if (includes.contains(base_name(name)) || (has_main && starts_program(bytes, language)) ||
                   uses_test_framework(bytes) || base_name(name) == "module-info.java") {
            sources.uncompiled.push_back(name);
        }
    }
    sources.files.merge(others);
}

}  // namespace gavel::pipeline
