#include "judge/service/problems/answer_numbers.hpp"

#include <algorithm>
#include <array>

#include "judge/explain/task/oracle.hpp"
#include "judge/pipeline/check/printed_numbers.hpp"
#include "judge/service/explain/task_facts.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "judge/service/problems/reference.hpp"
#include "judge/service/problems/revisions/editing_steps.hpp"
#include "judge/service/problems/revisions/file_keys.hpp"
#include "problems/limits.hpp"
#include "support/log.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

using problems::Numbers;

// Answers are read under the write lock, so only their starts are.
constexpr ByteSize most_read_of_an_answer = kib(64);
constexpr ByteSize most_read_of_answers = mib(4);
// One rounded number in ten ends in a zero, which a format prints and nothing else does.
constexpr std::uint64_t other_inputs = 24;
constexpr std::chrono::seconds time_for_other_inputs{10};

pipeline::Decimals decimals_in_answers(App& app, const Task& task) {
    pipeline::Decimals decimals;
    ByteSize total;
    for (auto test = task.tests.begin(); test != task.tests.end() && total < most_read_of_answers; ++test) {
        std::string answer = read_content(app, test->answer, most_read_of_an_answer);
        total.bytes += answer.size();
        if (answer.size() == most_read_of_an_answer.bytes) {
            answer.resize(answer.find_last_not_of(".0123456789") + 1);  // That number may go on.
        }
        decimals.add(answer);
    }
    return decimals;
}

// Python and Java print half of any integer with one place, so there no output can tell a format from none.
bool asks_for_one_place(App& app, const Task& task, const problems::Program& solution) {
    static constexpr std::array formats{".1f", ".1lf", "precision(1)", "fixed(1)", ":.1}", ":1)", "\"f1\"", ":f1}"};
    return std::ranges::any_of(solution.files, [&](const auto& file) {
        const std::string code =
            lower_case(replaced(read_content(app, task.files.at(file.second), problems::limits::text_size), " ", ""));
        const auto has = [&](const char* piece) { return code.find(piece) != std::string::npos; };
        return std::ranges::any_of(formats, has) || (has("round(") && has(",1)"));
    });
}

// Adds to the answers' decimals, until they show a format or that there is none.
void add_other_outputs(App& app, const ProblemId& id, const Task& task, pipeline::Decimals& decimals) {
    // A solution counts only if it passes the tests, as it may by value alone.
    ProblemState lenient{.task = task};
    set_numbers(lenient, Numbers::by_value);
    const auto facts = task_facts_of(app, id, lenient.task);
    explain::TaskRunner runner{{.borrow = [&app] { return std::shared_ptr<pipeline::Pipeline>{app.slots.borrow()}; },
                                .wanted = [] { return false; }},
                               lenient.task,
                               explain::TaskRunner::Clock::working};
    runner.allow_until(time_for_other_inputs);
    explain::Oracle oracle{runner, *facts};
    explain::until_out_of_time([&] {
        for (std::uint64_t seed = 0; seed < other_inputs && oracle.format().can_generate() &&
                                     decimals.common_places() > 0 && !decimals.padded();
             ++seed) {
            const auto input =
                oracle.format().generate(seed, seed % 2 == 0 ? explain::InputSize::mixed : explain::InputSize::small);
            if (const auto solved = input ? oracle.answered(*input) : std::nullopt) {
                decimals.add(read_file(solved->answer));
            }
        }
    });
}

}  // namespace

bool needs_numbers_decided(const Task& before, const Task& after) {
    return problems::numbers_in(after.definition.checker_args) &&
           (before.definition.checker_args != after.definition.checker_args ||
            !std::ranges::equal(before.tests, after.tests, {}, &Test::answer, &Test::answer) ||
            with_contents(before.definition.solver, before) != with_contents(after.definition.solver, after));
}

std::optional<Numbers> numbers_by_answers(App& app, const Task& task) {
    const pipeline::Decimals decimals = decimals_in_answers(app, task);
    if (decimals.count() == 0) {
        return Numbers::whole;
    }
    const std::size_t places = decimals.common_places();
    if (places > 0 && decimals.padded()) {
        return Numbers::fixed_places;
    }
    const problems::Program* solution = reference_of(app, task.definition);
    if (places == 0 || solution == nullptr || (places == 1 && !asks_for_one_place(app, task, *solution))) {
        return Numbers::by_value;
    }
    return std::nullopt;
}

Numbers decide_numbers(App& app, const ProblemId& id, const Task& task) {
    if (const auto numbers = numbers_by_answers(app, task)) {
        return *numbers;
    }
    pipeline::Decimals decimals = decimals_in_answers(app, task);
    const std::size_t in_answers = decimals.count();
    try {
        add_other_outputs(app, id, task, decimals);
    } catch (const pipeline::BrokenProblem& error) {
        log::warning("cannot try the solution of {} on other inputs: {}", id, error.what());
    }
    return decimals.count() > in_answers && decimals.common_places() > 0 ? Numbers::fixed_places : Numbers::by_value;
}

void set_numbers(ProblemState& state, Numbers numbers) {
    if (const auto& flags = state.task.definition.checker_args; problems::numbers_in(flags)) {
        set_comparison_flags(state, problems::with_numbers(flags, numbers));
    }
}

}  // namespace gavel::service
