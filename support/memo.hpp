// Keeps in memory what is costly to work out again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <variant>

#include "support/guarded.hpp"

namespace gavel {

// Thread-safe. When it is full, the value that was used longest ago gives way.
template <typename Key, typename Value, typename Version = std::monostate>
class Memo {
public:
    explicit Memo(std::size_t capacity) : capacity_{capacity} {}

    // The value that `make` gave for this key and version. A crowd waits for one call instead of each making its own.
    template <typename Make>
    [[nodiscard]] std::shared_ptr<Value> get(const Key& key, const Version& version, const Make& make) {
        const auto slot = slot_for(key);
        const auto kept = slot->lock();
        if (!kept->value || kept->version != version) {
            *kept = {make(), version};
        }
        return kept->value;
    }

private:
    struct Kept {
        std::shared_ptr<Value> value;
        Version version{};
    };
    struct Entry {
        std::shared_ptr<Guarded<Kept>> slot;
        std::uint64_t used = 0;
    };

    std::shared_ptr<Guarded<Kept>> slot_for(const Key& key) {
        const auto entries = entries_.lock();
        Entry& entry = (*entries)[key];
        entry.used = ++uses_;
        if (!entry.slot) {
            entry.slot = std::make_shared<Guarded<Kept>>();
        }
        if (entries->size() > capacity_) {
            entries->erase(std::ranges::min_element(*entries, {}, [](const auto& item) { return item.second.used; }));
        }
        return entry.slot;
    }

    std::size_t capacity_;
    Guarded<std::map<Key, Entry>> entries_;
    std::uint64_t uses_ = 0;  // Under the entries' lock.
};

}  // namespace gavel
