#include "judge/model/permissions.hpp"

namespace gavel {

bool may(Role role, Action action) {
    return role == (action == Action::compete ? Role::student : Role::admin);
}

}  // namespace gavel
