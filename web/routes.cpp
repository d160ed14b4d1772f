#include "web/routes.hpp"

#include "web/admin/problems/routes.hpp"
#include "web/admin/routes.hpp"
#include "web/admin/school_accounts.hpp"
#include "web/classes/routes.hpp"
#include "web/contests/routes.hpp"
#include "web/marking/marking.hpp"
#include "web/review/review.hpp"

namespace gavel::web {

Routes all_routes() {
    Routes routes;
    for (const auto& area : {
             site_routes(),
             login_routes(),
             sign_in_routes(),
             account_routes(),
             draft_routes(),
             notice_routes(),
             problem_routes(),
             problem_file_routes(),
             submission_routes(),
             submission_list_routes(),
             contest_routes(),
             class_routes(),
             admin_overview_routes(),
             admin_backup_routes(),
             admin_user_routes(),
             admin_school_account_routes(),
             admin_package_routes(),
             admin_problem_routes(),
             admin_test_routes(),
             admin_job_routes(),
             admin_rejudge_routes(),
             admin_submission_routes(),
             explanation_routes(),
             watching_routes(),
             admin_hardening_routes(),
             admin_explaining_routes(),
             submission_api_routes(),
             monitoring_routes(),
             worker_routes(),
             contest_feed_routes(),
             contest_api_routes(),
             contest_posting_routes(),
             admin_import_routes(),
             admin_history_routes(),
             problem_list_routes(),
             comment_routes(),
             marking_list_routes(),
             marking_page_routes(),
             change_routes(),
             similarity_routes(),
         }) {
        routes.insert(routes.end(), area.begin(), area.end());
    }
    return routes;
}

}  // namespace gavel::web
