#include "web/pages/outputs.hpp"

#include "judge/model/outputs.hpp"
#include "web/pages/statement.hpp"
#include "web/view/quantities.hpp"

namespace gavel::web {

Data outputs_data(const ProblemId& problem, const Task& task, std::span<const GroupScore> groups) {
    std::map<std::string, double> fractions;
    double score = 0;
    double most = 0;
    for (const GroupScore& group : groups) {
        fractions.insert(group.tests.begin(), group.tests.end());
        score += group.score;
        most += group.max_score;
    }
    List rows;
    for (const WantedOutput& output : wanted_outputs(task)) {
        const auto earned = fractions.find(output.test->info.name);
        const bool known = earned != fractions.end();
        rows.push_back(Data{{"name", output.name},
                            {"input", output.input_name},
                            {"input_address", fmt::format("{}/inputs/{}", problem_address(problem), rows.size() + 1)},
                            {"percent", known ? score_text(100 * earned->second) : ""},
                            {"full", known && earned->second >= 1}});
    }
    return {{"rows", std::move(rows)},
            {"scored", !groups.empty()},
            {"score", score_text(score)},
            {"max_score", score_text(most)}};
}

}  // namespace gavel::web
