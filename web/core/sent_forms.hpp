// Makes every form act once, through a double click, a reload or a second try after a lost reply.
//
// The partial parts/csrf gives the forms of each page a random field `once`. A form is the same as an earlier one when
// its address, fields and files all are. One without that field, such as a program's, acts each time.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <set>

#include "judge/model/hash.hpp"
#include "web/core/route.hpp"

namespace gavel::web {

// Thread-safe.
class SentForms {
public:
    // Calls `check`, which throws unless the viewer may send the form, and then the handler. A repetition waits for
    // the first form and gets its reply. A refused form changed nothing, so it may be sent again.
    [[nodiscard]] Response answer(Context& ctx, const Request& request, const std::function<void()>& check,
                                  Handler handler);

private:
    // Replies stay in memory, because they may hold a new password or token.
    struct Sent {
        Hash form;
        std::optional<UserId> sender;
        bool changed_session = false;
        std::string begun_session;
        Time at;
        Response reply;
    };

    // Until the result is dropped, no other thread answers this form.
    [[nodiscard]] std::shared_ptr<void> take_turn(const Hash& form);
    [[nodiscard]] std::optional<Sent> find(const Hash& form, Time now);
    void remember(Sent sent);

    std::mutex mutex_;
    std::condition_variable turn_ended_;
    std::set<Hash> in_hand_;
    std::deque<Sent> sent_;  // The newest first.
    std::size_t bytes_ = 0;
};

}  // namespace gavel::web
