// A problem's forbidden and required words.
#pragma once

#include <optional>

#include "config/languages.hpp"
#include "judge/model/source.hpp"
#include "problems/definition.hpp"
#include "support/message.hpp"

namespace gavel {

// A line for each rule that the source breaks. Words count outside comments and strings, and only whole: `sorted` is
// not in `unsorted`. One may be several tokens, as `.sort` is.
[[nodiscard]] std::optional<Message> broken_word_rules(const problems::Definition& definition, const Source& source,
                                                       const std::vector<config::Language>& languages);

}  // namespace gavel
