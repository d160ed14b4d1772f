// An amount of memory or data: the unit of every size limit.
#pragma once

#include <compare>
#include <cstdint>

namespace gavel {

struct ByteSize {
    std::uint64_t bytes = 0;

    [[nodiscard]] constexpr std::uint64_t in_kib() const { return bytes >> 10; }
    [[nodiscard]] constexpr std::uint64_t in_mib() const { return bytes >> 20; }
    friend constexpr auto operator<=>(ByteSize, ByteSize) = default;
    friend constexpr ByteSize operator+(ByteSize a, ByteSize b) { return {a.bytes + b.bytes}; }
};

constexpr ByteSize kib(std::uint64_t count) {
    return {count << 10};
}

constexpr ByteSize mib(std::uint64_t count) {
    return {count << 20};
}

}  // namespace gavel
