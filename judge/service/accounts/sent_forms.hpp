// Which forms have been acted on, so that a reload repeats nothing even after a restart.
#pragma once

#include "judge/model/hash.hpp"
#include "judge/service/app.hpp"

namespace gavel::service {

// The form has acted by now, so a full disk is only logged: it must not look like the form's failure.
void note_sent_form(App& app, const Hash& digest, Time now);
[[nodiscard]] bool was_form_sent(App& app, const Hash& digest);

}  // namespace gavel::service
