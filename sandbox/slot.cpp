#include "sandbox/slot.hpp"

namespace gavel::sandbox {

int helper_main() {
    return 2;
}

}  // namespace gavel::sandbox
