// Finds the problems in a source, and hands each to the reader of its format.
#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "problems/contest_listing.hpp"
#include "problems/formats/plain/reader.hpp"
#include "problems/formats/table.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "problems/package.hpp"
#include "problems/test_text.hpp"
#include "problems/unpack.hpp"
#include "support/archive.hpp"

namespace gavel::problems {
namespace {

struct Find {
    Entry entry;
    const Format* format = nullptr;
    std::optional<Refusal> fault;                         // Why it has no format.
    std::optional<std::chrono::milliseconds> time_limit;  // The one that its contest gives it.

    [[nodiscard]] bool is_package() const { return format != nullptr && format->marked && entry.is_folder(); }
    [[nodiscard]] bool is_only_tests() const {
        return format != nullptr && !format->marked && !plain::has_statement(entry);
    }
    [[nodiscard]] std::size_t count() const {
        return format != nullptr && format->count != nullptr ? format->count(entry) : 1;
    }
};

bool is_archive_name(const std::string& name) {
    return without_archive_ending(name) != name;
}

bool is_marked_package(const Entry& entry) {
    // A stray link is reported when the search reaches it, if it is needed at all.
    return unless_refused([&] { return entry.is_folder() ? format_of(entry, true) : nullptr; }).value_or(nullptr) !=
           nullptr;
}

auto find_listed(std::span<Find> finds, const ListedProblem& listed) {
    return std::ranges::find(finds, lower_case(listed.id),
                             [](const Find& find) { return lower_case(without_archive_ending(find.entry.name())); });
}

// Only the problems are asked for here, so a list that cannot be read is as good as none.
void take_listed_time_limits(const Entry& folder, std::span<Find> finds) {
    for (const auto& listed :
         unless_refused([&] { return listed_problems(folder); }).value_or(std::vector<ListedProblem>{})) {
        if (const auto found = find_listed(finds, listed); found != finds.end()) {
            found->time_limit = listed.time_limit;
        }
    }
}

// `name` is what a problem in this very folder would be called.
void search_folder(const Entry& folder, const std::string& name, int archives, std::vector<Find>& finds);

void search_archive(const Entry& file, const std::string& name, int archives, std::vector<Find>& finds) {
    if (archives == limits::archive_depth) {
        throw bad_input("archives are nested more than {0} deep", limits::archive_depth);
    }
    search_folder(unpack(file), name, archives + 1, finds);
}

void search_folder(const Entry& folder, const std::string& name, int archives, std::vector<Find>& finds) {
    const Format* format = format_of(folder, true);
    const std::vector<Entry> children = format == nullptr ? folder.children() : std::vector<Entry>{};
    if (format == nullptr && std::ranges::none_of(children, is_marked_package)) {
        format = format_of(folder.as_package(name));
    }
    if (format != nullptr) {
        finds.push_back({folder.as_package(name), format});
        return;
    }
    const std::size_t earlier = finds.size();
    const auto containers = std::ranges::count_if(
        children, [](const Entry& child) { return child.is_folder() || is_archive_name(child.name()); });
    for (const Entry& child : children) {
        const std::string own = child.is_folder() ? child.name() : without_archive_ending(child.name());
        // UOJ keeps each problem's files in a folder called 1.
        const std::string& called = containers == 1 && (is_generic_name(own) || own == "1") ? name : own;
        try {
            if (child.is_folder()) {
                search_folder(child, called, archives, finds);
            } else if (is_archive_name(child.name()) && !folder.find(own)) {
                search_archive(child, called, archives, finds);
            } else if (const Format* own_format = extension_of(own) == ".xml" ? format_of(child) : nullptr) {
                finds.push_back({child, own_format});
            }
        } catch (const Refused& error) {
            finds.push_back({.entry = child, .fault = error.refusal});
        }
        if (finds.size() > limits::problems) {
            throw bad_input("there are more than {0} problems", limits::problems);
        }
    }
    take_listed_time_limits(folder, std::span{finds}.subspan(earlier));
}

Entry top_of(Workspace& workspace, const std::filesystem::path& source) {
    if (!std::filesystem::exists(source)) {
        throw bad_input("{0} does not exist", source.string());
    }
    return {workspace, source, std::filesystem::canonical(source).filename()};
}

bool is_archive(const Entry& source) {
    return !source.is_folder() && (is_archive_name(source.name()) || starts_like_archive(first_bytes(source.file())));
}

std::vector<Find> search(const Entry& source) {
    std::vector<Find> finds;
    if (source.is_folder()) {
        search_folder(source, source.name(), 0, finds);
    } else if (is_archive(source)) {
        search_archive(source, without_archive_ending(source.name()), 0, finds);
    } else if (const Format* format = format_of(source)) {
        finds.push_back({source, format});
    } else {
        throw bad_input("{0} is not a folder, an archive, an FPS file or Moodle XML", source.name());
    }
    if (finds.empty()) {
        throw bad_input(
            "{0} holds no problem: there are no tests (such as 1.in with 1.out), no settings such as problem.yaml and "
            "no FPS file",
            source.name());
    }
    // A contest's folder often keeps copies of the samples beside its packages.
    if (std::ranges::any_of(finds, &Find::is_package)) {
        std::erase_if(finds, std::mem_fn(&Find::is_only_tests));
    }
    return finds;
}

// The folder with the contest's settings, inside any that only wrap it.
Entry contest_folder(const Entry& source) {
    Entry folder = is_archive(source) ? unpack(source).as_package(without_archive_ending(source.name())) : source;
    for (Entry inner = folder;;) {
        if (lists_a_contest(inner)) {
            return inner;
        }
        auto children = inner.children();
        std::erase_if(children, std::not_fn(&Entry::is_folder));
        if (children.size() != 1) {
            return folder;
        }
        inner = children.front();
    }
}

std::vector<Find> in_listed_order(const Entry& folder, std::vector<Find> finds, std::span<const ListedProblem> list) {
    std::vector<Find> ordered;
    for (const ListedProblem& listed : list) {
        const auto found = find_listed(finds, listed);
        if (found != std::span{finds}.end() && found->count() == 1) {
            ordered.push_back(*found);
        } else {
            ordered.push_back(
                {.entry = folder, .fault = bad_input("there is no problem in a folder called {0}", listed.id).refusal});
        }
    }
    return list.empty() ? finds : ordered;
}

void read_finds(Workspace& workspace, const std::vector<Find>& finds, const PackageSink& sink) {
    ReadingProgress progress;
    for (const Find& find : finds) {
        progress.total += find.count();
    }
    std::map<std::string, int> uses;
    const auto advance = [&] {
        progress.total = std::max(progress.total, ++progress.number);
        return progress;
    };
    const auto take = [&](Package package) {
        for (int use = ++uses[package.id]; use > 1; use = ++uses[package.id]) {
            package.id = id_from(fmt::format("{}-{}", package.id, use));
        }
        sink.take(std::move(package), advance());
    };
    const auto skip = [&](const Refusal& why) { sink.skip(why, advance()); };
    for (const Find& find : finds) {
        workspace.start_problem();
        try {
            if (find.fault) {
                throw Refused{*find.fault};
            }
            const auto take_with_limit = [&](Package package) {
                package.definition.time_limit = find.time_limit ? find.time_limit : package.definition.time_limit;
                take(std::move(package));
            };
            find.format->read(find.entry, {take_with_limit, skip});
        } catch (const Refused& error) {
            const bool labelled = finds.size() > 1 && (find.fault || find.entry.is_folder());
            skip(labelled ? refuse(error.refusal.kind, "{0}: {1}", find.entry.name(), error.refusal) : error.refusal);
        }
    }
}

}  // namespace

void read_each_package(const std::filesystem::path& source, const std::filesystem::path& staging,
                       const ReadingOptions& options, const PackageSink& sink) {
    Workspace workspace{source, staging, options};
    read_finds(workspace, search(top_of(workspace, source)), sink);
}

void read_contest(const std::filesystem::path& source, const std::filesystem::path& staging,
                  const ReadingOptions& options, const std::function<void(const ContestListing&)>& begin,
                  const PackageSink& sink) {
    Workspace workspace{source, staging, options};
    const Entry folder = contest_folder(top_of(workspace, source));
    const ContestListing listing = contest_listing(folder);
    begin(listing);
    read_finds(workspace, in_listed_order(folder, search(folder), listing.problems), sink);
}

Reading read_packages(const std::filesystem::path& source, const std::filesystem::path& staging,
                      const ReadingOptions& options) {
    Reading reading;
    const auto take = [&](Package package, ReadingProgress /*progress*/) {
        reading.packages.push_back(std::move(package));
    };
    const auto skip = [&](const Refusal& why, ReadingProgress /*progress*/) { reading.refusals.push_back(why); };
    read_each_package(source, staging, options, {take, skip});
    if (reading.packages.empty()) {
        throw Refused{{first_few(reading.refusals, "\n")}};
    }
    return reading;
}

LooseTests read_loose_tests(const std::filesystem::path& source, const std::filesystem::path& staging,
                            const ReadingOptions& options) {
    Workspace workspace{source, staging, options};
    const Entry top = top_of(workspace, source);
    return plain::read_tests_alone(is_archive(top) ? unpack(top) : top);
}

std::filesystem::path read_test_file(const std::filesystem::path& file, std::string_view label,
                                     const std::filesystem::path& staging, const ReadingOptions& options) {
    Workspace workspace{file, staging, options};
    return in_utf8(workspace, file, label);
}

}  // namespace gavel::problems
