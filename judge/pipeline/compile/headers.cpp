#include "judge/pipeline/compile/headers.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/core.h>

#include "judge/pipeline/command.hpp"
#include "judge/pipeline/runner.hpp"
#include "support/log.hpp"

namespace gavel::pipeline {
namespace {

// With some to spare: <bits/stdc++.h> takes about 130 MiB.
constexpr ByteSize largest_header = mib(256);
constexpr const char* header_mount = "header";
constexpr const char* header_name = "includes.h";
constexpr const char* compiled_header_name = "includes.h.gch";
constexpr const char* stand_in_folder = "stand-ins";

config::Words header_words(const config::Words& words, const HeaderRecipe& recipe) {
    const std::string folder = fmt::format("/in/{}", header_mount);
    return expand(words, {{"standard", {recipe.language->standard}},
                          {"flags", recipe.flags},
                          {"directory", {folder}},
                          {"header", {folder + "/" + header_name}},
                          {"stand_ins", {folder + "/" + stand_in_folder}},
                          {"product", {compiled_header_name}}});
}

// The source will include each header again. Doing so here too proves that to be harmless.
std::string header_text(const HeaderRecipe& recipe) {
    std::string lines;
    for (const std::string& name : recipe.includes) {
        lines += fmt::format("#include <{}>\n", name);
    }
    return lines + lines + recipe.language->precompile.epilogue;
}

// The compiler forgets include guards in a precompiled header, and would read a hundred files again for a source's own
// <bits/stdc++.h>. A stand-in is empty for that first #include, and leads to the real header for any later one.
NamedFiles header_files(const HeaderRecipe& recipe) {
    auto files = recipe.language->precompile.files;
    files[header_name] = header_text(recipe);
    for (std::size_t i = 0; i < recipe.includes.size(); ++i) {
        files[fmt::format("{}/{}", stand_in_folder, recipe.includes[i])] =
            fmt::format("#ifdef __gavel_seen_{0}\n#include_next <{1}>\n#else\n#define __gavel_seen_{0}\n#endif\n", i,
                        recipe.includes[i]);
    }
    return files;
}

Hash header_key(const HeaderRecipe& recipe, const std::string& version) {
    return key_of({"header", version, key_of(header_words(recipe.language->precompile.command, recipe)).hex,
                   key_of_files(header_files(recipe)).hex});
}

// Sorts the first includes, as far as their order does not matter, so that lists which differ only in it share a
// header. Returns those.
std::set<std::string> put_in_order(HeaderRecipe& recipe) {
    const auto& any_order = recipe.language->precompile.any_order;
    auto& includes = recipe.includes;
    const auto movable = std::ranges::find_if(includes, [&](auto& name) { return !any_order.contains(name); });
    std::set<std::string> sorted{includes.begin(), movable};
    includes.erase(includes.begin(), movable);
    includes.insert(includes.begin(), sorted.begin(), sorted.end());
    return sorted;
}

// The headers that could serve a source, the best first: one of all its includes, the listed sets that it includes
// whole, then shorter and shorter starts of its list.
std::vector<HeaderRecipe> recipes_for(HeaderRecipe recipe) {
    std::vector<HeaderRecipe> recipes;
    for (HeaderRecipe start = recipe; !start.includes.empty(); start.includes.pop_back()) {
        put_in_order(recipes.emplace_back(start));
    }
    const std::set<std::string> in_any_order = put_in_order(recipe);
    auto place = recipes.empty() ? recipes.end() : recipes.begin() + 1;
    for (const std::string& listed : recipe.language->precompile.headers) {
        recipe.includes = includes_in(listed);
        if (std::ranges::includes(in_any_order, recipe.includes)) {
            place = recipes.insert(place, recipe) + 1;
        }
    }
    return recipes;
}

}  // namespace

std::vector<std::string> includes_in(const std::string& listed) {
    std::vector<std::string> names;
    boost::split(names, listed, boost::is_space());
    std::ranges::sort(names);
    return names;
}

std::optional<PrecompiledHeader> Headers::find(const HeaderRecipe& wanted) const {
    const std::string version = toolchain_version(*wanted.language);
    for (const HeaderRecipe& recipe : recipes_for(wanted)) {
        auto entry = cache_.find(header_key(recipe, version));
        if (entry && std::filesystem::exists(entry->path / header_mount / compiled_header_name)) {
            const sandbox::Mount mount{entry->path / header_mount, header_mount};
            return PrecompiledHeader{std::move(*entry), mount, header_words(recipe.language->precompile.flags, recipe)};
        }
    }
    return std::nullopt;
}

void Headers::want(const HeaderRecipe& wanted) {
    const auto recipes = recipes_for(wanted);
    if (recipes.empty()) {
        return;
    }
    const auto& sets = wanted.language->precompile.headers;
    const auto listed = std::ranges::find_if(recipes, [&](const HeaderRecipe& recipe) {
        return std::ranges::find(sets, recipe.includes, includes_in) != sets.end();
    });
    if (listed != recipes.end() && listed->includes != recipes.front().includes) {
        count_sight(*listed);
    }
    count_sight(recipes.front());
}

void Headers::count_sight(const HeaderRecipe& recipe) {
    const Hash key = header_key(recipe, toolchain_version(*recipe.language));
    if (cache_.find(key)) {
        return;
    }
    bool first_sight = false;
    std::ignore = cache_.find_or_make(key_of({"wanted", key.hex}), [&](const auto&) { return first_sight = true; });
    if (!first_sight) {
        queue_.add({recipe.language->id, recipe.flags, recipe.includes});
    }
}

void Headers::build_wanted() {
    while (const auto wanted = queue_.first()) {
        try {
            if (cache_.usage().bound >= largest_header) {
                build(
                    {config::find_language(environment_.languages, wanted->language), wanted->flags, wanted->includes});
            }
        } catch (const std::exception& error) {
            log::warning("cannot precompile a header: {}", error.what());
        }
        queue_.remove(*wanted);
    }
}

void Headers::build_ahead(const HeaderRecipe& recipe) {
    if (const auto [size, bound] = cache_.usage(); size + largest_header <= bound) {
        build(recipe);
    }
}

void Headers::build(const HeaderRecipe& recipe) {
    using namespace std::chrono_literals;
    const Hash key = header_key(recipe, toolchain_version(*recipe.language));
    cache_.make_unless_busy(key, [&](const std::filesystem::path& entry) {
        const auto folder = entry / header_mount;
        lay_out(header_files(recipe), folder);
        const Captured run =
            capture(slot_, {.command = header_words(recipe.language->precompile.command, recipe),
                            .limits = {.cpu_time = 60s, .wall_time = 180s, .memory = mib(2048), .scratch = mib(512)},
                            .mounts = {{folder, header_mount}},
                            .products = {{compiled_header_name, folder / compiled_header_name}}});
        // Headers that fail or warn must do so for each source. The entry stays, so that they are not tried again.
        if (!run.succeeded() || !run.outcome.errors.empty()) {
            std::filesystem::remove(folder / compiled_header_name);
        }
        return true;
    });
}

}  // namespace gavel::pipeline
