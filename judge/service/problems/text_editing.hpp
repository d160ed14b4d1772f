// The part of an edit that concerns statements, pictures and the editorial.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "judge/service/problems/problem_editing.hpp"

namespace gavel::service {

[[nodiscard]] bool is_language_tag(std::string_view tag);

// A blank text is not stored.
struct EditedTexts {
    std::optional<Hash> statement;
    std::optional<Hash> editorial;
    std::map<std::string, Hash> pictures;
};

// Both throw Refused. Call the first before revise_problem().
[[nodiscard]] EditedTexts store_texts(App& app, const ProblemEdit& edit, Time now);
void edit_texts(Task& task, const ProblemEdit& edit, const EditedTexts& stored);

}  // namespace gavel::service
