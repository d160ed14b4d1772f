#include "judge/explain/task/instruments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/explain/text/mutation.hpp"
#include "judge/model/language_profile.hpp"
#include "judge/pipeline/compile/includes.hpp"
#include "support/text.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t most_tie_variants = 24;

// Comparisons made strict or no longer so, but for the conditions of `for` loops, which break no ties.
std::vector<Mutation> tie_mutations(std::string_view source) {
    std::vector<Mutation> ties;
    for (Mutation& mutation : mutations_of(source)) {
        const std::size_t before = source.substr(0, mutation.span_begin).find_last_not_of(" \t\r\n");
        if (mutation.form == Mutation::Form::expression &&
            source.find_first_of("<>", mutation.begin) == mutation.begin &&
            source.substr(std::min(before, source.size()), 1) != ";" && ties.size() < most_tie_variants) {
            ties.push_back(std::move(mutation));
        }
    }
    return ties;
}

std::optional<Variant> if_recorded(const std::optional<Variant>& variant) {
    return variant && variant->program->is_recorded() ? variant : std::nullopt;
}

// All of them in one program, since compiling is what costs.
Instruments all_instruments(TaskRunner& runner, Sources sources, bool with_ties) {
    std::string& text = sources.files.begin()->second;
    const auto ties = with_ties ? tie_mutations(without_byte_order_mark(text)) : std::vector<Mutation>{};
    if (!ties.empty()) {
        // Only includes at the very top can come from a precompiled header.
        std::string includes;
        for (const std::string& name : pipeline::leading_includes(text)) {
            includes += fmt::format("#include <{}>\n", name);
        }
        text = includes + all_in_one(without_byte_order_mark(text), ties);
    }
    const auto variant = variant_of(runner.compile(sources, sanitize_profile, Recorded::lines), true);
    Instruments instruments{.sanitized = variant, .counting = if_recorded(variant)};
    for (std::size_t number = 1; variant && number <= ties.size(); ++number) {
        instruments.ties.emplace_back(*variant).number = number;
    }
    return instruments;
}

}  // namespace

Instruments instruments_for(TaskRunner& runner, Sources sources, const config::Language& language) {
    sources.language = language.id;
    const LanguageProfile& profile = profile_of(language.icpc_code);
    if (profile.recorder == LanguageProfile::Recorder::python) {
        return {.counting = if_recorded(variant_of(runner.compile(sources, "judge", Recorded::lines)))};
    }
    if (!language.flags.contains(sanitize_profile)) {
        return {};
    }
    const bool with_ties = sources.files.size() == 1 && profile.has_mutants && !runner.task().definition.checker;
    if (Instruments instruments = all_instruments(runner, sources, with_ties); instruments.sanitized) {
        return instruments;
    }
    return {.sanitized = variant_of(runner.compile(sources, sanitize_profile), true)};
}

}  // namespace gavel::explain
