// A value that threads share.
#pragma once

#include <memory>
#include <mutex>

namespace gavel {

template <typename T>
class Guarded {
public:
    // The value is locked for as long as the pointer lives.
    [[nodiscard]] auto lock() { return std::unique_ptr<T, Unlock>{&value_, Unlock{std::unique_lock{mutex_}}}; }

private:
    struct Unlock {
        std::unique_lock<std::mutex> held;
        void operator()(T* /*value*/) { held.unlock(); }
    };

    std::mutex mutex_;
    T value_;
};

}  // namespace gavel
