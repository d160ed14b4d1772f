#include "judge/service/explain/drawings.hpp"

#include "judge/explain/pictures.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/explain/explaining.hpp"
#include "judge/service/problems/catalogue.hpp"
#include "support/log.hpp"

namespace gavel::service {
namespace {

constexpr ByteSize largest_drawn_sample = kib(64);

store::DrawingKey drawing_key(const ProblemId& problem, const Task& task, const Hash& input,
                              std::string_view language) {
    std::vector<std::string> parts;
    for (const auto& [name, key] : task.definition.visualizer.value().files) {
        parts.insert(parts.end(), {name, task.files.at(key).hex});
    }
    return {problem, pipeline::key_of(parts), input, std::string{language}};
}

}  // namespace

void draw_input(App& app, const ProblemId& problem, std::string_view input, const std::stop_token& stop) {
    const auto task = task_of(app, problem);
    if (!task->definition.visualizer) {
        return;
    }
    explain::TaskRunner runner{idle_slots(app, stop), *task, explain::TaskRunner::Clock::working};
    runner.allow_until(app.settings.limits.explanation_time);
    try {
        explain::until_out_of_time([&] {
            for (const std::string_view language : picture_languages) {
                if (const auto key = drawing_key(problem, *task, hash_of(input), language);
                    !store::find_drawing(app.db(), key)) {
                    const auto pictures = explain::draw_pictures(runner, input, language);
                    store::Transaction transaction{app.db()};
                    store::save_drawing(app.db(), key, random_token(), pictures);
                    transaction.commit();
                }
            }
        });
    } catch (const pipeline::BrokenProblem& error) {
        log::warning("cannot draw an input of {}: {}", problem, error.what());
    }
}

void draw_samples(App& app, const std::stop_token& stop) {
    for (const ProblemId& problem : store::problems_with_visualizer(app.db())) {
        const auto task = task_of(app, problem);
        for (const Test& test : task->tests) {
            if (test.info.sample && size_of_content(app, test.input) <= largest_drawn_sample) {
                draw_input(app, problem, read_content(app, test.input, largest_drawn_sample), stop);
            }
        }
    }
}

std::optional<store::Drawing> drawing_of(App& app, const ProblemId& problem, const Hash& input,
                                         std::string_view language) {
    const auto task = task_of(app, problem);
    return task->definition.visualizer ? store::find_drawing(app.db(), drawing_key(problem, *task, input, language))
                                       : std::nullopt;
}

std::optional<std::string> frame_of(App& app, std::string_view token, std::int64_t picture, std::int64_t step) {
    return store::find_frame(app.db(), token, picture, step);
}

}  // namespace gavel::service
