#include "web/core/sent_forms.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "judge/service/accounts/sent_forms.hpp"
#include "judge/service/accounts/sessions.hpp"
#include "web/core/page.hpp"

namespace gavel::web {
namespace {

constexpr std::chrono::hours reply_life{12};
// Long enough for a double click. Later, the session that the reply began may have ended.
constexpr std::chrono::seconds session_reply_life{10};
constexpr ByteSize most_remembered = mib(8);
constexpr ByteSize size_beside_body = kib(1);

// Leaves out the CSRF token and the order of the fields, which differ when a form is sent again after a login.
Hash digest_of_form(const Request& request) {
    std::vector<std::string> parts;
    for (const auto& [name, value] : request.form) {
        if (name != "csrf") {
            parts.push_back(name + '=' + hash_of(value).hex);
        }
    }
    for (const auto& file : request.uploads) {
        const Hash content = file.path.empty() ? hash_of(file.bytes) : hash_of_file(file.path);
        parts.push_back(fmt::format("{}={} {}", file.field, content.hex, file.filename));
    }
    std::ranges::sort(parts);
    return hash_of(fmt::format("{}\n{}", request.target, fmt::join(parts, "\n")));
}

std::pair<std::string, std::string> session_cookies(const Context& ctx) {
    return {ctx.cookie("session"), ctx.cookie("preview")};
}

}  // namespace

Response SentForms::answer(Context& ctx, const Request& request, const std::function<void()>& check, Handler handler) {
    const Hash form = digest_of_form(request);
    const auto turn = take_turn(form);
    auto earlier = find(form, ctx.viewer.now);
    // Once the session that a login began has ended, its reply is not for whoever is at the browser.
    if (earlier && !earlier->begun_session.empty() &&
        !service::user_of_session(ctx.app, earlier->begun_session, ctx.viewer.now)) {
        earlier.reset();
    }
    // The second click of a login comes with either cookie, and cannot pass the check with the new one.
    if (earlier && earlier->changed_session && !is_cross_origin(request, ctx.client)) {
        return earlier->reply;
    }
    check();
    const auto sender = ctx.viewer.user ? std::optional{ctx.user().id} : std::nullopt;
    if (earlier && earlier->sender == sender) {
        return earlier->reply;
    }
    if (service::was_form_sent(ctx.app, form)) {
        return render_page(ctx, {.name = "errors/sent", .title = ctx.tr("This form has already been sent")}, {});
    }

    const auto session = session_cookies(ctx);
    Response reply = handler(ctx, request);
    if (reply.status >= 400 || reply.stream) {
        return reply;
    }
    // Tells the page's script that it can drop its draft.
    ctx.set_cookie("sent", request.field("once"), std::chrono::minutes{1}, http::Cookie::Readers::scripts_too);
    ctx.move_new_cookies_to(reply);
    const bool changed_session = session_cookies(ctx) != session;
    // A reload after a redirect does not send the form.
    if (reply.status == 200 && !changed_session) {
        service::note_sent_form(ctx.app, form, ctx.viewer.now);
    }
    remember({.form = form,
              .sender = sender,
              .changed_session = changed_session,
              .begun_session = changed_session ? ctx.cookie("session") : "",
              .at = current_time(),
              .reply = reply});
    return reply;
}

std::shared_ptr<void> SentForms::take_turn(const Hash& form) {
    std::unique_lock lock{mutex_};
    turn_ended_.wait(lock, [&] { return in_hand_.insert(form).second; });
    return {nullptr, [this, form](void*) {
                const std::scoped_lock ending{mutex_};
                in_hand_.erase(form);
                turn_ended_.notify_all();
            }};
}

std::optional<SentForms::Sent> SentForms::find(const Hash& form, Time now) {
    const std::scoped_lock lock{mutex_};
    const auto found = std::ranges::find(sent_, form, &Sent::form);
    const bool fresh =
        found != sent_.end() && now - found->at < (found->changed_session ? session_reply_life : reply_life);
    return fresh ? std::optional{*found} : std::nullopt;
}

void SentForms::remember(Sent sent) {
    const auto size_of = [](const Sent& each) { return each.reply.body.size() + size_beside_body.bytes; };
    const std::scoped_lock lock{mutex_};
    while (!sent_.empty() && (bytes_ > most_remembered.bytes || sent.at - sent_.back().at > reply_life)) {
        bytes_ -= size_of(sent_.back());
        sent_.pop_back();
    }
    bytes_ += size_of(sent);
    sent_.push_front(std::move(sent));
}

}  // namespace gavel::web
