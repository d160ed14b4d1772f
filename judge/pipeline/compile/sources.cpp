#include "judge/pipeline/compile/sources.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <filesystem>
#include <set>
#include <tuple>

#include "judge/model/language_profile.hpp"
#include "judge/model/main_file.hpp"
#include "judge/pipeline/compile/executable.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::string_view unbuffering_stem = "zz_unbuffered";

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

bool is_main(const std::filesystem::path& name) {
    const std::string stem = boost::to_lower_copy(name.stem().string());
    return stem == "main" || stem == "__main__";
}

bool is_c_or_cpp(const config::Language& language) {
    return profile_of(language.icpc_code).is_c_or_cpp;
}

bool is_resource(const Sources& sources, const std::string& name) {
    return std::ranges::count(sources.rules.resources, name) > 0;
}

}  // namespace

Sources sources_of(const Source& source, const std::vector<config::Language>& languages) {
    const config::Language* language = config::find_language(languages, source.language);
    return {.language = source.language,
            .files = source.files("main" + (language != nullptr ? language->extensions.front() : "")),
            .entry_point = source.name,
            .has_own_names = !source.name.empty()};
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
        if (language != nullptr && !is_resource(sources, name) && (first == nullptr || language < first)) {
            first = language;
        }
    }
    return first;
}

const config::Language* language_of(const problems::Program& program, const std::vector<config::Language>& languages) {
    return language_of(Sources{.language = program.language, .files = program.files, .rules = program.rules},
                       languages);  // Only the names count.
}

std::string name_for_grader(const config::Language& language, const problems::GraderNames& names) {
    return names.submission.empty() || !profile_of(language.icpc_code).imports_files
               ? ""
               : names.submission + language.extensions.front();
}

void include_files(Sources& sources, const config::Language& language, std::map<std::string, std::string> included,
                   const problems::GraderNames& names) {
    const std::string extension = language.extensions.empty() ? "" : language.extensions.front();
    if (sources.files.size() == 1) {
        // A submission did not choose its file's name, so it must not lose the file to a driver of that name.
        auto only = sources.files.extract(sources.files.begin());
        if (const std::string name = name_for_grader(language, names); !name.empty()) {
            only.key() = name;
        } else if (included.contains(only.key())) {
            only.key() = "solution" + extension;
        }
        const bool has_driver = std::ranges::any_of(
            included, [&](const auto& file) { return is_main(file.first) && !is_resource(sources, file.first); });
        sources.entry_point = has_driver ? "" : only.key();
        sources.files.insert(std::move(only));
    }
    // In C and C++ the linker finds the start, and the main file stays the one that checkers are shown.
    if (!names.grader.empty() && included.contains(names.grader + extension) && !is_c_or_cpp(language)) {
        sources.entry_point = names.grader + extension;
    }
    included.merge(sources.files);
    sources.files = std::move(included);
    sources.language = language.id;
    sources.in_working_directory = true;
}

void add_unbuffering(Sources& sources, const config::Language& language) {
    // Programs are linked statically, so no library can be preloaded as by stdbuf.
    if (sources.rules.unbuffered && is_c_or_cpp(language)) {
        sources.files[std::string{unbuffering_stem} + language.extensions.front()] =
            "#include <stdio.h>\n"
            "__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, NULL, _IONBF, 0); }\n";
    }
}

std::optional<std::string_view> lone_source(const Sources& sources) {
    std::vector<std::string_view> texts;
    for (const auto& [name, bytes] : sources.files) {
        const std::filesystem::path path{name};
        const bool is_plain_data =
            is_resource(sources, name) && path.has_extension() && !path.has_parent_path() && !is_header_name(name);
        if (!is_plain_data && !(sources.rules.unbuffered && path.stem() == unbuffering_stem)) {
            texts.emplace_back(bytes);
        }
    }
    return texts.size() == 1 ? std::optional{texts.front()} : std::nullopt;
}

config::Words macro_flags(const Sources& sources, const config::Language& language) {
    config::Words flags;
    if (is_c_or_cpp(language)) {
        std::ranges::transform(sources.rules.macros, std::back_inserter(flags),
                               [](const std::string& macro) { return "-D" + macro; });
    }
    return flags;
}

config::Words header_flags(const Sources& sources, const config::Language& language) {
    if (!sources.has_own_names || !is_c_or_cpp(language)) {
        return {};
    }
    // A folder that is given with -I too is searched only here, after the system's.
    std::set<std::string> flags{std::string{"-idirafter"} + program_directory};
    for (const auto& [name, bytes] : sources.files) {
        const auto folder = std::filesystem::path{name}.parent_path();
        for (auto above = folder; is_header_name(name) && !above.empty(); above = above.parent_path()) {
            flags.insert("-idirafter" + (program_directory / above).string());
        }
    }
    return {flags.begin(), flags.end()};
}

std::vector<std::string> compiled_files(const Sources& sources, const config::Language& language) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : sources.files) {
        const std::string extension = std::filesystem::path{name}.extension();
        if (sources.files.size() == 1 ||
            (std::ranges::count(language.extensions, extension) > 0 && !is_resource(sources, name) &&
             std::ranges::count(sources.uncompiled, name) == 0)) {
            names.push_back(name);
        }
    }
    const std::string main_class = sources.entry_point.substr(sources.entry_point.rfind('.') + 1);
    const auto rank = [&](const std::filesystem::path& name) {
        const std::string stem = name.stem();
        return std::tuple{name != sources.entry_point, stem != main_class, stem != "__main__", !is_main(name), name};
    };
    std::ranges::sort(names, {}, rank);
    return names;
}

}  // namespace gavel::pipeline
