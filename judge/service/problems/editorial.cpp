#include "judge/service/problems/editorial.hpp"

#include "judge/service/access.hpp"

namespace gavel::service {

void check_editorial_open(App& app, const Viewer& viewer, const Problem& problem) {
    const Rights rights = rights_to(app, viewer, problem);
    if (!rights.editorial) {
        throw Refused{rights.help
                          ? refuse(Refusal::Kind::forbidden, "The editorial opens when you have solved the problem.")
                          : refuse(Refusal::Kind::forbidden, "The editorial opens after the deadline.")};
    }
}

}  // namespace gavel::service
