// Verdicts and test results as pages show them. All of it comes already cut down to what the viewer may see.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/result.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/task.hpp"
#include "web/core/context.hpp"
#include "web/pages/statement.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

[[nodiscard]] std::string verdict_name(const Context& ctx, Verdict verdict);
// Empty for Fault::none.
[[nodiscard]] std::string fault_name(const Context& ctx, Fault fault);
[[nodiscard]] std::string language_name(const Context& ctx, const std::string& id);

// "66.67 of 100", or of what its groups add up to.
[[nodiscard]] std::string submission_points(const Context& ctx, const Submission& submission);

// Both for the partial parts/verdict.
[[nodiscard]] Data verdict_data(const Context& ctx, Verdict verdict);
[[nodiscard]] Data verdict_data(const Context& ctx, const Submission& submission);

// For the partial parts/comparison. Lines that differ by the task's rule are marked; none without a task, or where
// a checker may accept other answers.
[[nodiscard]] Data comparison_data(const Excerpt& input, const Excerpt& expected, const Excerpt& actual,
                                   const Task* task);

// The place of each of the result's tests among the task's, from 1. A failed group leaves a gap.
[[nodiscard]] std::vector<std::size_t> test_numbers(const Result& result, const Task& task);

// For the partial parts/result. With `outputs`, each failed sample is shown beside its answer.
[[nodiscard]] Data result_data(Context& ctx, const Result& result, const Task& task, bool outputs);

}  // namespace gavel::web
