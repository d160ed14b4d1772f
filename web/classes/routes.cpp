#include "web/classes/routes.hpp"

namespace gavel::web {

Routes class_routes() {
    Routes routes;
    for (const auto& area : {home_routes(), class_page_routes(), member_routes(), invitation_routes(),
                             homework_routes(), grade_routes(), homework_form_routes(), ladder_routes(), term_routes(),
                             term_end_routes(), platform_routes(), help_routes(), clarification_routes()}) {
        routes.insert(routes.end(), area.begin(), area.end());
    }
    return routes;
}

}  // namespace gavel::web
