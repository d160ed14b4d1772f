#include "judge/pipeline/sources.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <filesystem>

namespace gavel::pipeline {
namespace {

// A package's own way to build and run. Only one file can leave the sandbox, so the built folder travels as an archive.
const config::Language& scripted_language() {
    static const config::Language language{
        .id = "script",
        .name = "build and run scripts",
        .installed = true,
        .toolchain = {"/usr/bin/cc", "/usr/bin/c++", "/usr/bin/python3"},
        .compile = {"sh", "-ec", R"(cp -R {directory} built; cd built
            if [ -f build ]; then ./build; fi
            if [ ! -f run ]; then echo 'the build script left no file named run' >&2; exit 1; fi
            chmod +x run; tar -cf ../{product} .)"},
        .product = "built.tar",
        .run = {"sh", "-ec", R"(mkdir built; cd built; tar -xof {directory}/{product}; exec ./run "$@")", "run"}};
    return language;
}

}  // namespace

Sources sources_of(const Source& source, const std::vector<config::Language>& languages) {
    const config::Language* language = config::find_language(languages, source.language);
    return {source.language, {{"main" + (language != nullptr ? language->extensions.front() : ""), source.bytes}}};
}

const config::Language* language_of(const Sources& sources, const std::vector<config::Language>& languages) {
    if (!sources.language.empty()) {
        return config::find_language(languages, sources.language);
    }
    if (sources.files.contains("build") || sources.files.contains("run")) {
        return &scripted_language();
    }
    const config::Language* first = nullptr;
    for (const auto& [name, bytes] : sources.files) {
        const config::Language* language = config::language_of_file(languages, name);
        if (language != nullptr && (first == nullptr || language < first)) {
            first = language;
        }
    }
    return first;
}

const config::Language* language_of(const problems::Program& program, const std::vector<config::Language>& languages) {
    return language_of(Sources{program.language, program.files}, languages);  // Only the names count.
}

std::vector<std::string> compiled_files(const Sources& sources, const config::Language& language) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : sources.files) {
        const std::string extension = std::filesystem::path{name}.extension();
        if (sources.files.size() == 1 || std::ranges::count(language.extensions, extension) > 0) {
            names.push_back(name);
        }
    }
    const auto entry = std::ranges::find_if(names, [](const std::filesystem::path& name) {
        const std::string stem = boost::to_lower_copy(name.stem().string());
        return stem == "main" || stem == "__main__";
    });
    if (entry != names.end()) {
        std::iter_swap(names.begin(), entry);
    }
    return names;
}

}  // namespace gavel::pipeline
