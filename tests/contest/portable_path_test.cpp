#include "support/portable_path.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace gavel {
namespace {

TEST(PortablePath, UnpacksInPlaceOnAnySystem) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"src/Main.java", "src/Main.java"},
        {"作业.py", "作业.py"},
        {"console", "console"},
        {"../x", ".%2E/x"},
        {"/etc", "%2F/etc"},
        {"a\\b:c", "a%5Cb%3Ac"},
        {"aux.c", "%61ux.c"},
        {"COM1", "%43OM1"},
        {"ann.", "ann%2E"},
        {"ann%2E", "ann%252E"},
    };
    for (const auto& [path, expected] : cases) {
        EXPECT_EQ(portable_path(path), expected);
    }
}

}  // namespace
}  // namespace gavel
