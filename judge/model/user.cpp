#include "judge/model/user.hpp"

#include "judge/model/permissions.hpp"
#include "support/refusal.hpp"

namespace gavel {

Admin as_admin(const Viewer& viewer) {
    if (!may(viewer, Action::administer)) {
        throw Refused{refuse(Refusal::Kind::forbidden, "This is for admins only.")};
    }
    return Admin{viewer};
}

}  // namespace gavel
