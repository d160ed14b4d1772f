// What a student may read of a problem.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"
#include "judge/model/task.hpp"
#include "judge/service/problems/rendering.hpp"
#include "web/core/context.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

// In the reader's language, or the nearest that the problem has.
[[nodiscard]] const std::string& title_of(const Problem& problem, Locale locale);
// With a contest, the address that keeps the reader inside it.
[[nodiscard]] std::string problem_address(const ProblemId& id, const std::optional<ContestId>& contest = {});

// The one in the language that was asked for, or else the nearest to the reader's. Null when there is none.
[[nodiscard]] const problems::Statement* choose_statement(const Task& task, Locale locale, std::string_view asked);
[[nodiscard]] std::string statement_source(service::App& app, const Task& task, const problems::Statement& statement);
// For a page: the text, or why it cannot be shown.
[[nodiscard]] std::string html_of(const Context& ctx, const service::RenderedMarkdown& text);

// A sample as the statement shows it, which the package may set apart from the test's own data.
struct ShownSample {
    std::string name;
    std::optional<Hash> input;
    std::optional<Hash> answer;
    std::optional<Hash> interaction;
};
[[nodiscard]] std::vector<ShownSample> samples_of(const Task& task);

// The start of a text, and whether there is more.
struct Excerpt {
    std::string text;
    bool cut = false;
};
[[nodiscard]] Excerpt excerpt_of(std::string_view text);
[[nodiscard]] Excerpt excerpt_of(service::App& app, const Hash& content);

// For the partial parts/terminal, from an output with the sandbox's echo of the input.
[[nodiscard]] List terminal_data(std::string_view echoed);

// For the partial problems/statement.
[[nodiscard]] Data statement_data(Context& ctx, const Problem& problem, const Task& task, std::string_view asked);

}  // namespace gavel::web
