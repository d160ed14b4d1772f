#include "judge/model/user.hpp"

#include "judge/model/permissions.hpp"
#include "support/refusal.hpp"

namespace gavel {

Teacher as_teacher(const Viewer& viewer) {
    if (!may_somewhere(viewer, Action::run_contests)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This is for teachers only.")};
    }
    return Teacher{viewer};
}

Admin as_admin(const Viewer& viewer) {
    if (!may(viewer, Action::administer)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This is for admins only.")};
    }
    return Admin{as_teacher(viewer)};
}

}  // namespace gavel
