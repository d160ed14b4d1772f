// The part of tests.hpp that reads .calls files.
#include <algorithm>
#include <set>

#include "problems/calls/notation.hpp"
#include "problems/formats/plain/tests.hpp"
#include "problems/limits.hpp"
#include "support/strings.hpp"

namespace gavel::problems::plain {
namespace {

std::vector<calls::Test> tests_in_calls_file(const Entry& file) {
    const std::string text = file.text(ByteSize{calls::largest_file});
    try {
        return calls::parse_tests(text);
    } catch (const Refused& error) {
        throw bad_input("{0}: {1}", file.where(), error.refusal);
    }
}

}  // namespace

bool is_calls_name(std::string_view name) {
    return extension_of(name) == ".calls";
}

std::vector<Entry> take_calls_files(Rest& rest) {
    std::vector<Entry> files;
    std::erase_if(rest, [&](const auto& item) {
        if (is_calls_name(item.first)) {
            files.push_back(item.second);
        }
        return is_calls_name(item.first);
    });
    std::ranges::sort(files, naturally_before, &Entry::where);
    return files;
}

void add_calls(Draft& draft, const std::vector<Entry>& files) {
    if (!draft.definition.solver) {
        throw bad_input("Calls need a solution, such as solution.py, which gives their answers.");
    }
    draft.definition.calls.emplace();
    draft.typed_by_hand = false;  // The notation has its own checks.
    std::vector<std::string> comments;
    for (const Entry& file : files) {
        for (int number = 1; const calls::Test& test : tests_in_calls_file(file)) {
            if (draft.tests.size() == limits::tests) {
                throw bad_input("there are more than {0} tests", limits::tests);
            }
            TestInfo info = test_info_for(fmt::format("{}-{}", without_extension(file.where()), number++));
            info.checker_args = draft.definition.checker_args;
            draft.tests.push_back({info, draft.workspace->stage(written(test.lines))});
            comments.push_back(test.name);
        }
    }
    group_by_folder(draft);  // While the names are still paths.
    std::set<std::string> names;
    for (auto comment = comments.begin(); PackageTest & test : draft.tests) {
        const std::string wanted = comment->empty() ? test.info.name : *comment;
        test.info.name_shown = !(comment++)->empty();
        test.info.name = wanted;
        for (int suffix = 2; !names.insert(test.info.name).second; ++suffix) {
            test.info.name = fmt::format("{} ({})", wanted, suffix);
        }
    }
}

}  // namespace gavel::problems::plain
