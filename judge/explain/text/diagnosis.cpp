#include "judge/explain/text/diagnosis.hpp"

#include "support/text.hpp"

namespace gavel::explain {

std::string quotation_of(std::string_view text) {
    constexpr std::size_t longest_quotation = 200;
    return one_line(valid_utf8(text.substr(0, longest_quotation)));
}

Explanation explanation_of(const Diagnosis& diagnosis, ExplanationKind kind) {
    return {.kind = kind,
            .cause = diagnosis.cause,
            .sentences = diagnosis.aside.empty() ? std::vector{diagnosis.sentence}
                                                 : std::vector{diagnosis.sentence, diagnosis.aside},
            .file = diagnosis.file,
            .line = diagnosis.line};
}

}  // namespace gavel::explain
