// Bounds how many of something are under way at once, and turns the rest away.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "support/guarded.hpp"

namespace gavel {

class Places {
public:
    // Null when `most` of that name are taken. Otherwise the place is held until the pointer is dropped.
    [[nodiscard]] std::shared_ptr<void> take(const std::string& name, int most) {
        const auto taken = taken_.lock();
        if ((*taken)[name] >= most) {
            return nullptr;
        }
        ++(*taken)[name];
        return {this, [name](Places* places) {
                    if (const auto counts = places->taken_.lock(); --(*counts)[name] == 0) {
                        counts->erase(name);
                    }
                }};
    }

private:
    Guarded<std::map<std::string, int>> taken_;
};

}  // namespace gavel
