#include "judge/store/sent_forms.hpp"

namespace gavel::store {

void forget_sent_forms(Database& db, Time before) {
    db.execute("DELETE FROM sent_forms WHERE sent_at < ?", before);
}

void note_sent_form(Database& db, const Hash& digest, Time now) {
    db.execute("REPLACE INTO sent_forms VALUES (?, ?)", digest.hex, now);
}

bool was_form_sent(Database& db, const Hash& digest) {
    return db.first(column<Time>, "SELECT sent_at FROM sent_forms WHERE digest = ?", digest.hex).has_value();
}

}  // namespace gavel::store
