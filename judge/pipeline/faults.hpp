// Says in plain words how a run ended.
#pragma once

#include <string>

#include "config/languages.hpp"
#include "judge/model/result.hpp"
#include "sandbox/request.hpp"

namespace gavel::pipeline {

// What one stage made of a test.
struct Finding {
    Verdict verdict = Verdict::accepted;
    Message detail;
    double fraction = 0;
    Fault fault = Fault::none;
    Message for_judges;  // What a checker said that no student may read.
};

// `accepted` for a clean end. A limit's verdict comes from the sandbox's measurements, except that a runtime that
// keeps its own heap reports when that is full. Standard error otherwise only names the kind of a runtime error.
[[nodiscard]] Finding finding_of(const sandbox::Outcome& outcome, const config::Language& language);

// The same as a sentence about `who`, such as "the checker", followed by what it said.
[[nodiscard]] Message describe_failure(const Message& who, const sandbox::Outcome& outcome,
                                       const config::Language& language);

// Without the space around it, and cut to a length that suits a message.
[[nodiscard]] std::string brief(std::string_view text);

}  // namespace gavel::pipeline
