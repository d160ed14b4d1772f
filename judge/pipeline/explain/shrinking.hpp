// Makes an input simpler for as long as it stays valid and a program still fails on it.
#pragma once

#include <string>
#include <vector>

#include "judge/pipeline/explain/lab.hpp"

namespace gavel::pipeline {

// A failure, seen under the task's full limits.
struct Witness {
    Specimen specimen;
    Examination run;
    bool minimal = false;    // The program passes every simpler input on offer.
    bool only_slow = false;  // Simpler inputs take less and less time, so there is no loop to show.
    int cases = 1;           // Into how many parts that pass alone a minimal one divides.
};

// Returns the best so far when the time runs out.
[[nodiscard]] Witness shrink(Lab& lab, const Executable& program, Witness witness);

// The most pieces, each one of `parts`, that `whole` can be put together from; 1 if it cannot.
[[nodiscard]] int count_parts(std::string_view whole, const std::vector<std::string>& parts);

}  // namespace gavel::pipeline
