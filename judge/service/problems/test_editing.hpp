// Adding tests to a problem, and changing or removing them.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/task.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "judge/service/problems/ownership.hpp"
#include "problems/package.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

struct NewTest {
    std::string label;  // How messages call it, such as its file's name; also the source of a default name.
    std::filesystem::path input;
    std::optional<std::filesystem::path> answer;
    std::optional<std::string> name;
    bool sample = false;
    std::optional<std::string> group;  // The default is the last, when the problem has groups.
    // It is held back instead of refused if no answer can be made, or the solver disputes its own.
    bool may_wait = false;
    bool from_inferred_rules = false;  // It is then held back, unless the problem has written ones.
    std::string shown_name;            // One that students see. It gets a number if another test has it.
    bool may_be_dropped = false;       // An invalid input is left out instead of refused.
    std::string file_name;             // Where the label is none: it tells the kind of test, and suggests a name.

    [[nodiscard]] const std::string& file() const { return file_name.empty() ? label : file_name; }
};

// For one of a folder or an archive.
[[nodiscard]] NewTest new_test_from(const problems::PackageTest& test);

struct AddedTest {
    std::string label;
    std::string name;             // For a duplicate, the name of the test that has this input.
    bool duplicate = false;       // Then it was not stored.
    bool cleaned = false;         // The validator took it only without what an editor had added.
    std::optional<Message> held;  // Why it is held back.
    std::vector<Message> warnings;
};

struct AddedTests {
    std::vector<AddedTest> tests;
    int unmet_submissions = 0;  // Accepted ones, which were judged without the new tests.
    int dropped = 0;
};

// Validates and solves each input, and tries the accepted solutions on it. A test that the reference solution fails is
// held back, and so is one that is unlike the others where no written rules allow it. One with the input of a held test
// takes its place. One refusal stores nothing.
AddedTests add_tests(App& app, const Viewer& admin, const EditableProblem& problem, std::span<const NewTest> tests);

// Judged or held back.
[[nodiscard]] Test find_test(App& app, const Problem& problem, std::string_view name);
void remove_test(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view name);
// From now on it is judged, whatever held it back.
void release_test(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view name);
void show_test_as_sample(App& app, const Viewer& admin, const EditableProblem& problem, std::string_view name,
                         bool sample);

}  // namespace gavel::service
