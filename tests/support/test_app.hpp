// An App on a temporary data directory, filled without the sandbox or password hashing.
#pragma once

#include <string>

#include "judge/service/app.hpp"
#include "judge/service/judging/judging.hpp"
#include "judge/service/submissions/submitting.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/users.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/refusals.hpp"

namespace gavel::tests {

class TestApp {
public:
    TestApp() : app{settings_in(folder.path())} {}

    Viewer add_user(const std::string& name, bool admin = false) {
        User user{.name = name, .display_name = name, .admin = admin};
        user.id = store::insert_user(app.db(), user, "no password", now);
        return viewer_for(user, now);
    }

    Hash add_content(std::string_view bytes) {
        const std::vector files{folder.path() / "content"};
        write_file(files.front(), bytes);
        return store::put_contents(app.db(), files, now).front();
    }

    // With the tests sample/1, secret/edges and secret/large.
    Task add_problem(const ProblemId& id) {
        Task task{.definition = {.title = id, .time_limit = std::chrono::seconds{1}}};
        for (const std::string name : {"sample/1", "secret/edges", "secret/large"}) {
            task.tests.push_back({.info = {.name = name, .sample = name == "sample/1"},
                                  .input = add_content(name),
                                  .answer = add_content("answer")});
        }
        store::add_revision(app.db(), id, {.task = task}, {.made_at = now, .package = &task});
        return task;
    }

    SubmissionId submit(const Viewer& author, const ProblemId& problem) {
        return service::submit(app, author, {.problem = problem, .source = "int main() {}"});
    }

    // Gives the result to whatever is next in the queue.
    SubmissionId finish_next(const Result& result) {
        const auto judging = service::claim_judging(app).value();
        service::complete_judging(app, judging, result);
        return judging.submission;
    }

    const TemporaryDirectory folder;
    const Time now = current_time();
    service::App app;

private:
    static config::Settings settings_in(const std::filesystem::path& folder) {
        write_file(folder / "gavel.toml", "");
        config::Settings settings = config::load_settings(folder / "gavel.toml");
        settings.data = folder / "data";
        settings.cache = build_directory() / "test-cache";
        return settings;
    }
};

}  // namespace gavel::tests
