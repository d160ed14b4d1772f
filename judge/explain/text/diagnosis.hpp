// One thing that is wrong with a program, and where.
#pragma once

#include <string>
#include <string_view>

#include "judge/model/explanation.hpp"

namespace gavel::explain {

struct Diagnosis {
    Cause cause = Cause::wrong_output;
    Message sentence = sentence_of(cause);
    int line = 0;        // Within the source, or 0.
    std::string file;    // Empty for a submission of one file.
    std::string report;  // The words of a compiler or a runtime, where the sentence does no more than quote them.
    Message aside;

    // In the same place, and with the present sentence as its aside.
    [[nodiscard]] Diagnosis reworded(Cause why, Message words) const {
        return {.cause = why, .sentence = std::move(words), .line = line, .file = file, .aside = sentence};
    }
};

// A piece of a source, an input or an output, made fit to stand in a sentence.
[[nodiscard]] std::string quotation_of(std::string_view text);

[[nodiscard]] Explanation explanation_of(const Diagnosis& diagnosis, ExplanationKind kind = ExplanationKind::hint);

}  // namespace gavel::explain
