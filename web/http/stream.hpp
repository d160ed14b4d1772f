// A response body that is made piece by piece. The server asks for a piece only when the client has taken the last,
// so a slow client holds neither a thread nor a growing queue.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

namespace gavel::web::http {

// Tells a waiting stream, from any thread, that there may be news.
class Waker {
public:
    void wake() {
        const std::scoped_lock lock{mutex_};
        if (!std::exchange(woken_, true) && listener_) {
            listener_();
        }
    }

    // For the server: whether wake() was called since the last take().
    bool take() {
        const std::scoped_lock lock{mutex_};
        return std::exchange(woken_, false);
    }
    void listen(std::function<void()> listener) {
        const std::scoped_lock lock{mutex_};
        listener_ = std::move(listener);
    }

private:
    std::mutex mutex_;
    bool woken_ = false;
    std::function<void()> listener_;
};

struct Piece {
    enum class Then { more, wait, end };

    std::string bytes;
    Then then = Then::wait;
    // When waiting, the next piece is asked for after this long even without a wake-up.
    std::chrono::milliseconds at_most = std::chrono::seconds{20};
};

struct Stream {
    // Runs on a pool thread, never twice at once. An exception cuts the connection.
    std::function<Piece()> next;
    std::shared_ptr<Waker> waker;        // Set for a stream that waits; it counts against the limit on streams.
    std::string heartbeat;               // Sent in place of an empty piece after a long silence.
    std::chrono::milliseconds pace{25};  // The least wait, so that a burst of wake-ups costs one piece.
    std::optional<std::uint64_t> length;
};

}  // namespace gavel::web::http
