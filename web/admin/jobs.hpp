// The page of a long job, such as an import.
#pragma once

#include <string>

#include "judge/service/operations/jobs.hpp"
#include "web/core/context.hpp"
#include "web/http/response.hpp"

namespace gavel::web {

// What the page shows for one kind of job. jobs.cpp lists them all.
struct JobKind {
    std::string_view name;   // As it is stored.
    std::string_view title;  // English, with {0} for the subject.
    std::string_view tab;    // The address of the admin pages' tab to mark.
    std::string (*back)(const store::JobRecord& job);
    std::string (*findings_html)(Context& ctx, const store::JobRecord& job);
};

extern const JobKind contest_import_job;
extern const JobKind import_job;
extern const JobKind verification_job;

// Redirects to the job's page.
[[nodiscard]] http::Response start_admin_job(Context& ctx, const JobKind& kind, std::string subject,
                                             service::JobWork work);

}  // namespace gavel::web
