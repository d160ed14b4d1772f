#include "judge/service/problems/search.hpp"

#include <algorithm>

#include "support/strings.hpp"

namespace gavel::service {
namespace {

bool has_words(const Problem& problem, const std::vector<std::string>& words) {
    std::string names = problem.id + '\n' + problem.title;
    for (const auto& [language, title] : problem.titles) {
        names += '\n' + title;
    }
    for (const std::string& tag : problem.tags) {
        names += '\n' + tag;
    }
    names = lower_case(names);
    return std::ranges::all_of(words, [&](const std::string& word) { return names.find(word) != std::string::npos; });
}

}  // namespace

std::vector<ListedProblem> filtered(std::vector<ListedProblem> problems, const ProblemFilter& filter) {
    const auto words = words_of(lower_case(replaced(filter.words, "\u3000", " ")));
    const std::string tag = lower_case(trimmed(filter.tag));
    std::erase_if(problems, [&](const ListedProblem& listed) {
        const Problem& problem = listed.problem;
        return filter.progress.value_or(listed.progress) != listed.progress ||
               filter.difficulty.value_or(problem.difficulty) != problem.difficulty ||
               (!tag.empty() && std::ranges::count(problem.tags, tag, lower_case) == 0) ||
               (!words.empty() && !has_words(problem, words));
    });
    std::ranges::sort(problems,
                      [](const auto& a, const auto& b) { return naturally_before(a.problem.id, b.problem.id); });
    return problems;
}

}  // namespace gavel::service
