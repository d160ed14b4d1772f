// A user's address and ids, as commands print them.
#pragma once

#include <boost/json/object.hpp>

#include "judge/model/user.hpp"

namespace gavel::cli {

[[nodiscard]] inline boost::json::object with_school_record(boost::json::object user, const SchoolRecord& school) {
    user["email"] = school.email;
    user["student_number"] = school.student_number;
    user["platform_id"] = school.platform_id;
    return user;
}

}  // namespace gavel::cli
