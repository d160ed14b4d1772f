// Finds the problems in a source, and hands each to the reader of its format.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "problems/formats/fps/reader.hpp"
#include "problems/formats/icpc/reader.hpp"
#include "problems/formats/plain/reader.hpp"
#include "problems/formats/polygon/reader.hpp"
#include "problems/limits.hpp"
#include "problems/package.hpp"
#include "problems/strings.hpp"
#include "problems/unzip.hpp"

namespace gavel::problems {
namespace {

struct Find {
    std::string label;  // Tells it from the source's other problems. Empty when its messages do that.
    std::function<Reading()> read;
    bool marked = false;      // By problem.yaml, problem.xml or the like.
    bool only_tests = false;  // A plain folder without a statement.
};

Find package_in(const Entry& folder, Package (*read)(const Entry&)) {
    return {folder.name(), [top = folder.as_package(), read] { return Reading{.packages = {read(top)}}; }};
}

bool is_zip_name(const std::string& name) {
    return extension_of(name) == ".zip" || extension_of(name) == ".kpp";
}

bool is_marked_package(const Entry& entry) {
    return entry.is_folder() && (icpc::recognise(entry) || polygon::recognise(entry));
}

void search_folder(const Entry& folder, int archives, std::vector<Find>& finds);

void search_zip(const Entry& file, int archives, std::vector<Find>& finds) {
    if (archives == limits::archive_depth) {
        throw bad_input("archives are nested more than {} deep", limits::archive_depth);
    }
    search_folder(unzip(file), archives + 1, finds);
}

void search_child(const Entry& folder, const Entry& child, int archives, std::vector<Find>& finds) {
    if (child.is_folder()) {
        search_folder(child, archives, finds);
    } else if (is_zip_name(child.name()) && !folder.find(without_extension(child.name()))) {
        search_zip(child, archives, finds);
    } else if (extension_of(child.name()) == ".xml" && fps::recognise(child)) {
        finds.push_back({"", [=] { return fps::read(child, folder); }});
    }
}

void search_folder(const Entry& folder, int archives, std::vector<Find>& finds) {
    if (is_marked_package(folder)) {
        finds.push_back(package_in(folder, icpc::recognise(folder) ? icpc::read : polygon::read));
        finds.back().marked = true;
        return;
    }
    const std::vector<Entry> children = folder.children();
    const auto holds_package = [](const Entry& child) {
        try {
            return is_marked_package(child);
        } catch (const Refused&) {
            return false;  // A stray link: reported below, if it is needed at all.
        }
    };
    if (std::ranges::none_of(children, holds_package) && plain::recognise(folder)) {
        finds.push_back(package_in(folder, plain::read));
        finds.back().only_tests = !plain::has_statement(folder);
        return;
    }
    for (const Entry& child : children) {
        try {
            search_child(folder, child, archives, finds);
        } catch (const Refused& error) {
            finds.push_back({child.name(), [error]() -> Reading { throw Refused{error}; }});
        }
        if (finds.size() > limits::problems) {
            throw bad_input("there are more than {} problems", limits::problems);
        }
    }
}

std::vector<Find> search(const Entry& source) {
    std::vector<Find> finds;
    if (source.is_folder()) {
        search_folder(source, 0, finds);
    } else if (first_bytes(source.file()).starts_with("PK") || is_zip_name(source.name())) {
        search_zip(source, 0, finds);
    } else if (fps::recognise(source)) {
        finds.push_back({"", [=] { return fps::read(source, std::nullopt); }});
    } else {
        throw bad_input("{} is not a folder, a zip archive or an FPS file", source.name());
    }
    if (finds.empty()) {
        throw bad_input(
            "{} holds no problem: there are no tests (such as 1.in), no problem.yaml, no problem.xml and no FPS file",
            source.name());
    }
    return finds;
}

void make_ids_unique(std::vector<Package>& packages) {
    std::map<std::string, int> uses;
    for (Package& package : packages) {
        const std::string wanted = package.id;
        for (int use = ++uses[wanted]; use > 1; use = ++uses[package.id]) {
            package.id = id_from(fmt::format("{}-{}", package.id, use));
        }
    }
}

Reading read_finds(const std::vector<Find>& finds) {
    // A contest's folder often keeps copies of the samples beside its packages.
    const bool has_packages = std::ranges::any_of(finds, &Find::marked);
    Reading all;
    for (const Find& find : finds) {
        if (find.only_tests && has_packages) {
            continue;
        }
        try {
            Reading some = find.read();
            std::ranges::move(some.packages, std::back_inserter(all.packages));
            std::ranges::move(some.refusals, std::back_inserter(all.refusals));
        } catch (const Refused& error) {
            const bool labelled = finds.size() > 1 && !find.label.empty();
            all.refusals.push_back(labelled ? find.label + ": " + error.what() : error.what());
        }
    }
    return all;
}

}  // namespace

Reading read_packages(const std::filesystem::path& source, const std::filesystem::path& staging) {
    if (!std::filesystem::exists(source)) {
        throw bad_input("{} does not exist", source.string());
    }
    Workspace workspace{staging};
    Reading reading = read_finds(search({workspace, source, std::filesystem::canonical(source).filename()}));
    if (reading.packages.empty()) {
        constexpr std::size_t most_shown = 20;
        if (const std::size_t count = reading.refusals.size(); count > most_shown) {
            reading.refusals.resize(most_shown);
            reading.refusals.push_back(fmt::format("and {} more", count - most_shown));
        }
        throw bad_input("{}", fmt::to_string(fmt::join(reading.refusals, "\n")));
    }
    make_ids_unique(reading.packages);
    return reading;
}

}  // namespace gavel::problems
