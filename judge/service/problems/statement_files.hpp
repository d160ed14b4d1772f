// The pictures and other files that lie beside a statement, and which texts use them.
#pragma once

#include <string>

#include "judge/model/problem.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "problems/package.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// Students can fetch these files, so only what a statement or the editorial uses stays.
void drop_unused_statement_files(problems::Package& package);

// One that only the editorial uses opens with it.
void check_statement_file_open(App& app, const Viewer& viewer, const Problem& problem, const std::string& name);

}  // namespace gavel::service
