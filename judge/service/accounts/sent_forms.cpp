#include "judge/service/accounts/sent_forms.hpp"

#include "judge/store/sent_forms.hpp"
#include "judge/store/unavailable.hpp"
#include "support/log.hpp"

namespace gavel::service {

void note_sent_form(App& app, const Hash& digest, Time now) {
    constexpr std::chrono::days remembered{90};
    try {
        store::Transaction transaction{app.db()};
        store::forget_sent_forms(app.db(), now - remembered);
        store::note_sent_form(app.db(), digest, now);
        transaction.commit();
    } catch (const store::Unavailable& error) {
        log::warning("a sent form is remembered only until the next restart: {}", error.what());
    }
}

bool was_form_sent(App& app, const Hash& digest) {
    return store::was_form_sent(app.db(), digest);
}

}  // namespace gavel::service
