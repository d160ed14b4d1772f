#include "web/core/errors.hpp"

#include <algorithm>
#include <utility>

#include "web/core/page.hpp"
#include "web/core/school_login.hpp"

namespace gavel::web {
namespace {

constexpr std::string_view kept_prefix = "kept.";

std::string_view heading_for(int status) {
    switch (status) {
        case 403:
            return translatable("You cannot do that");
        case 404:
            return translatable("Page not found");
        case 413:
            return translatable("That is too large");
        case 429:
            return translatable("Please wait a moment");
        case 503:
        case 507:
            return translatable("The judge is unavailable");
        default:
            return status >= 500 ? translatable("Something went wrong") : translatable("That did not work");
    }
}

}  // namespace

int status_of(const Refusal& refusal) {
    using enum Refusal::Kind;
    switch (refusal.kind) {
        case invalid:
            return 422;
        case unauthenticated:
            return 401;
        case forbidden:
            return 403;
        case not_found:
            return 404;
        case conflict:
            return 409;
        case too_large:
            return 413;
        case too_often:
            return 429;
        case unavailable:
            return 503;
    }
    return 500;
}

http::Response refused(http::Response response, const Refusal& refusal) {
    response.status = status_of(refusal);
    if (response.status == 429 || response.status == 503) {
        const auto wait = std::max(refusal.retry_after, std::chrono::seconds{1});
        response.headers.set("Retry-After", std::to_string(wait.count()));
    }
    return response;
}

http::Response act_on_form(const Context& ctx, const std::function<http::Response(const std::string& error)>& again,
                           const std::function<http::Response()>& act) {
    try {
        return act();
    } catch (const Refused& error) {
        return refused(again(ctx.message(error.refusal)), error.refusal);
    }
}

void throw_not_found() {
    throw Refused{refuse(Refusal::Kind::not_found, "There is nothing at this address.")};
}

http::Response error_page(Context& ctx, int status, const std::string& message) {
    const auto heading = ctx.tr(heading_for(status));
    return render_page(ctx, {.name = "errors/error", .title = heading},
                       {{"status", status}, {"heading", heading}, {"message", message}})
        .with_status(status);
}

KeptForm KeptForm::of(const http::Request& request) {
    KeptForm form{.action = local_address(request.target), .fields = request.form};
    form.fields.remove("csrf");
    for (const auto& upload : request.uploads) {
        if (form.file_fields.empty() || form.file_fields.back() != upload.field) {
            form.file_fields.push_back(upload.field);
        }
    }
    return form;
}

std::optional<KeptForm> KeptForm::carried_by(const http::Request& login) {
    if (!login.form.has("kept_action")) {
        return std::nullopt;
    }
    KeptForm form{.action = local_address(login.field("kept_action")), .file_fields = login.form.all("kept_file")};
    for (const auto& [name, value] : login.form) {
        if (name.starts_with(kept_prefix)) {
            form.fields.add(name.substr(kept_prefix.size()), value);
        }
    }
    return form;
}

http::Response resend_page(Context& ctx, const KeptForm& form, NextStep step, const std::string& message,
                           const List& changes) {
    const bool log_in = step == NextStep::log_in;
    List hidden;
    List texts;
    List passwords;
    for (const auto& [name, value] : form.fields) {
        // A password is asked for again, never written into a page.
        const bool secret = name.ends_with("password");
        auto& list = secret && !log_in ? passwords : !secret && value.find('\n') != std::string::npos ? texts : hidden;
        list.push_back(Data{{"name", std::string{log_in ? kept_prefix : ""} + name}, {"value", secret ? "" : value}});
    }
    const auto heading = log_in ? ctx.tr("Log in to continue") : ctx.tr("Your form has not been sent yet");
    return render_page(ctx, {.name = "errors/resend", .title = heading, .has_visitor_form = true},
                       {{"heading", heading},
                        {"error", step == NextStep::confirm ? "" : message},
                        {"success", step == NextStep::confirm ? message : ""},
                        {"log_in", log_in},
                        {"school", school_login_data(ctx, "/")},
                        {"stale", !changes.empty()},
                        {"changes", changes},
                        {"action", form.action},
                        {"hidden", std::move(hidden)},
                        {"texts", std::move(texts)},
                        {"passwords", std::move(passwords)},
                        {"files", List(form.file_fields.begin(), form.file_fields.end())}});
}

}  // namespace gavel::web
