#include "web/routes.hpp"

namespace gavel::web {

Routes all_routes() {
    Routes routes;
    for (const auto& area : {
             site_routes(),
             login_routes(),
             account_routes(),
             problem_routes(),
             problem_file_routes(),
             submission_routes(),
             submission_list_routes(),
             submission_api_routes(),
             monitoring_routes(),
             worker_routes(),
         }) {
        routes.insert(routes.end(), area.begin(), area.end());
    }
    return routes;
}

}  // namespace gavel::web
