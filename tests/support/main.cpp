#include <gtest/gtest.h>

#include "sandbox/slot.hpp"

int main(int argc, char** argv) {
    if (argc == 2 && argv[1] == gavel::sandbox::helper_argument) {
        return gavel::sandbox::helper_main();
    }
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
