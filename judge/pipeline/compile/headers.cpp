#include "judge/pipeline/compile/headers.hpp"

#include <boost/algorithm/string.hpp>
#include <fmt/core.h>

#include "judge/pipeline/command.hpp"
#include "judge/pipeline/runner.hpp"
#include "support/log.hpp"

namespace gavel::pipeline {
namespace {

constexpr std::size_t most_wanted_headers = 8;
// While a class submits at once, building headers would take more time from its verdicts than it could give back.
constexpr std::chrono::seconds lull{2};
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

Headers::~Headers() {
    const std::scoped_lock lock{mutex_};
    lull_starts_ = {};
    closing_.notify_one();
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
    {
        const std::scoped_lock lock{mutex_};
        lull_starts_ = std::chrono::steady_clock::now() + lull;
    }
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
    const std::scoped_lock lock{mutex_};
    if (first_sight || wanted_.size() == most_wanted_headers) {
        return;
    }
    wanted_.push_back(recipe);
    if (wanted_.size() == 1) {
        builder_ = std::async(std::launch::async, [this] { build_wanted(); });
    }
}

void Headers::build_wanted() {
    sandbox::Slot slot{sandbox_setup(environment_)};
    std::unique_lock lock{mutex_};
    while (!wanted_.empty()) {
        if (const auto start = lull_starts_; std::chrono::steady_clock::now() < start) {
            closing_.wait_until(lock, start);
            continue;
        }
        const HeaderRecipe recipe = wanted_.front();
        lock.unlock();
        try {
            build(recipe, slot);
        } catch (const std::exception& error) {
            log::warning("cannot precompile a header: {}", error.what());
        }
        lock.lock();
        wanted_.pop_front();
    }
}

void Headers::build(const HeaderRecipe& recipe, sandbox::Slot& slot, const std::stop_token& stop) const {
    using namespace std::chrono_literals;
    const Hash key = header_key(recipe, toolchain_version(*recipe.language));
    cache_.make_unless_busy(key, [&](const std::filesystem::path& entry) {
        const auto folder = entry / header_mount;
        lay_out(header_files(recipe), folder);
        const Captured run =
            capture(slot, {.command = header_words(recipe.language->precompile.command, recipe),
                           .limits = {.cpu_time = 60s, .wall_time = 180s, .memory = mib(2048), .scratch = mib(512)},
                           .mounts = {{folder, header_mount}},
                           .products = {{compiled_header_name, folder / compiled_header_name}},
                           .stop = stop});
        // Headers that fail or warn must do so for each source. The entry stays, so that they are not tried again.
        if (!run.succeeded() || !run.outcome.errors.empty()) {
            std::filesystem::remove(folder / compiled_header_name);
        }
        return !stop.stop_requested();
    });
}

}  // namespace gavel::pipeline
