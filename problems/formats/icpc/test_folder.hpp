// A folder under data/, as the test reader leaves it for the scoring rules.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "problems/formats/icpc/context.hpp"
#include "problems/setting.hpp"

namespace gavel::problems::icpc {

// The settings files from data/ down to a folder or a test.
struct Inheritance {
    std::vector<Setting> files;

    // From the nearest file that has the key.
    [[nodiscard]] Setting operator[](std::string_view key) const;
    [[nodiscard]] const Setting& own() const { return files.back(); }
};

struct TestFolder {
    std::string name;  // Below data/.
    Inheritance settings;
    bool has_settings_file = false;
    std::size_t first_test = 0;  // Its tests, with those of its subfolders, among the draft's.
    std::size_t test_count = 0;
    std::size_t own_test_count = 0;
    std::vector<TestFolder> subfolders;  // Those with tests.
};

// Makes the groups of a scoring problem, and puts the tests into them.
void read_scoring(Context& context, const TestFolder& secret);

}  // namespace gavel::problems::icpc
