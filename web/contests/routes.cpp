#include "web/contests/routes.hpp"

namespace gavel::web {

Routes contest_routes() {
    Routes routes;
    for (const auto& area : {
             contest_overview_routes(),
             scoreboard_routes(),
             reveal_routes(),
             review_routes(),
             team_routes(),
             upsolving_routes(),
             contest_form_routes(),
             contest_import_routes(),
             contest_management_routes(),
         }) {
        routes.insert(routes.end(), area.begin(), area.end());
    }
    return routes;
}

}  // namespace gavel::web
