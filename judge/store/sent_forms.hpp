// Digests of the forms that have been acted on.
#pragma once

#include "judge/model/hash.hpp"
#include "judge/model/user.hpp"
#include "judge/store/database.hpp"

namespace gavel::store {

void forget_sent_forms(Database& db, Time before);
void note_sent_form(Database& db, const Hash& digest, Time now);
[[nodiscard]] bool was_form_sent(Database& db, const Hash& digest);

}  // namespace gavel::store
