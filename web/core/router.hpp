// Finds a request's route, enforces what the route declares, and turns every failure into a response.
#pragma once

#include <functional>
#include <optional>

#include "judge/service/app.hpp"
#include "web/core/route.hpp"
#include "web/core/sent_forms.hpp"
#include "web/http/listener.hpp"

namespace gavel::web {

class Router : public http::Application {
public:
    // Throws std::logic_error for a row that would be unsafe or that repeats another.
    Router(service::App& app, Routes routes);

    http::Plan plan(const Request& request) override;
    std::optional<Response> screen(Request& request) override;
    Response respond(Request& request) override;
    Response refuse(Request& request, const http::BadRequest& reason) override;

private:
    using Step = std::function<std::optional<Response>(Context&, const Route*)>;

    [[nodiscard]] const Route* find(const Request& request, http::Fields& params) const;
    [[nodiscard]] Response no_route(Context& ctx, const Request& request) const;
    // Runs the step for the identified viewer, and finishes the response that it returns or that its failure calls for.
    std::optional<Response> guarded(Request& request, const Step& step);

    service::App& app_;
    Routes routes_;
    SentForms sent_forms_;
};

}  // namespace gavel::web
