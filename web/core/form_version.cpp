#include "web/core/form_version.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "judge/model/hash.hpp"

namespace gavel::web {
namespace {

const std::vector<std::string> checked_box{"on"};

// Browsers change line ends, and send a group of checkboxes in the page's order.
std::string digest_of_values(std::vector<std::string> values) {
    constexpr std::size_t digits = 12;
    std::ranges::sort(values);
    auto text = fmt::format("{} {}", values.size(), fmt::join(values, "\n"));
    std::erase(text, '\r');
    return hash_of(text).hex.substr(0, digits);
}

void refuse_if_stale(const http::Request& request, const Facts& facts) {
    const auto seen = http::parse_urlencoded(request.field("form_version"));
    StaleForm stale;
    stale.form = KeptForm::of(request);
    for (const Fact& fact : facts) {
        if (!seen.has(fact.name) || seen.get(fact.name) == digest_of_values(fact.values)) {
            continue;
        }
        auto typed = request.form.all(fact.name);
        if (digest_of_values(typed) == seen.get(fact.name)) {
            typed.clear();
            stale.form.fields.remove(fact.name);
            for (const auto& value : fact.values) {
                stale.form.fields.add(fact.name, value);
            }
        }
        stale.changes.push_back({.now = fact, .typed = std::move(typed)});
    }
    if (!stale.changes.empty()) {
        stale.form.fields.set("form_version", version_of(facts));
        throw stale;
    }
}

}  // namespace

Fact checkbox_fact(std::string name, std::string label, bool checked) {
    return {std::move(name), std::move(label), checked ? checked_box : std::vector<std::string>{}};
}

http::Fields fields_of(const Facts& facts) {
    http::Fields fields;
    for (const Fact& fact : facts) {
        for (const auto& value : fact.values) {
            fields.add(fact.name, value);
        }
    }
    return fields;
}

std::string version_of(const Facts& facts) {
    http::Fields digests;
    for (const Fact& fact : facts) {
        digests.add(fact.name, digest_of_values(fact.values));
    }
    return http::with_query("", digests).erase(0, 1);
}

store::Precondition check_version(Context& ctx, const http::Request& request, std::function<Facts()> read_facts) {
    // Before any slow work, and before a refusal that the old facts would cause.
    refuse_if_stale(request, read_facts());
    return {ctx.app.db(), [&request, read = std::move(read_facts)] { refuse_if_stale(request, read()); }};
}

http::Response stale_form_page(Context& ctx, const StaleForm& stale) {
    const auto shown = [&](const std::vector<std::string>& values) {
        return values == checked_box ? ctx.tr("Yes")
               : values.empty()      ? ctx.tr("No")
                                     : fmt::to_string(fmt::join(values, ", "));
    };
    List changes;
    for (const auto& [now, typed] : stale.changes) {
        changes.push_back(
            Data{{"label", now.label}, {"now", shown(now.values)}, {"typed", typed.empty() ? "" : shown(typed)}});
    }
    return resend_page(ctx, stale.form, NextStep::try_again,
                       ctx.tr("Nothing was done, because this has changed since you opened the form:"), changes)
        .with_status(409);
}

}  // namespace gavel::web
