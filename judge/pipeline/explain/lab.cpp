#include "judge/pipeline/explain/lab.hpp"

#include <array>

#include "judge/pipeline/judging.hpp"
#include "judge/pipeline/tools.hpp"

namespace gavel::pipeline {
namespace {

constexpr ByteSize most_tool_output = mib(64);

class InterruptibleSlot {
public:
    InterruptibleSlot(sandbox::Slot& slot, std::function<bool()> condition) : slot_{slot} {
        slot_.interrupt_when(std::move(condition));
    }
    ~InterruptibleSlot() { slot_.interrupt_when({}); }
    InterruptibleSlot(const InterruptibleSlot&) = delete;
    InterruptibleSlot& operator=(const InterruptibleSlot&) = delete;

private:
    sandbox::Slot& slot_;
};

void write_for_sandbox(const std::filesystem::path& path, std::string_view bytes) {
    write_file(path, bytes);
    share_with_sandbox(path);
}

TestCase test_case_in(const std::filesystem::path& folder, const problems::TestInfo& info) {
    return {.input = folder / "input", .answer = folder / "answer", .checker_args = info.checker_args};
}

}  // namespace

Lab::Lab(SlotLender lender, const Task& task, Clock clock) : lender_{std::move(lender)}, task_{task}, clock_{clock} {}

Lab::Duration Lab::elapsed() const {
    return std::chrono::steady_clock::now() - start_ - paused_.load();
}

void Lab::use(const std::function<void(Workbench&)>& step) {
    const auto is_over = [&] { return lender_.stop.stop_requested() || elapsed() >= limit_.load(); };
    while (!is_over()) {
        const Duration before = elapsed();
        const auto turn_clock_back = [&] {
            if (clock_ == Clock::working) {
                paused_ = paused_.load() + elapsed() - before;
            }
        };
        const auto slot = lender_.borrow();
        turn_clock_back();
        try {
            const InterruptibleSlot guard{slot->workbench().slot(), [&] { return is_over() || lender_.wanted(); }};
            step(slot->workbench());
            return;
        } catch (const sandbox::Interrupted&) {
            if (!is_over()) {
                turn_clock_back();
            }
        }
    }
    throw OutOfTime{};
}

Build Lab::compile(const Sources& sources, const std::string& profile) {
    Build build;
    // As a tool, so that it starts no build of a precompiled header, which could not be interrupted.
    use([&](Workbench& bench) { build = compile_solution(bench, task_, sources, {.profile = profile, .tool = true}); });
    return build;
}

Build Lab::compile(const Source& source, const std::string& profile) {
    Sources sources;
    use([&](Workbench& bench) { sources = sources_of(source, bench.environment().languages); });
    return compile(sources, profile);
}

Examination Lab::examine(const Executable& program, const Specimen& specimen,
                         std::optional<std::chrono::milliseconds> time) {
    const auto limit = task_.definition.time_limit.value();
    const sandbox::Limits limits = program.limits(std::min(time.value_or(limit), limit), task_.definition.memory_limit);
    Examination run;
    use([&](Workbench& bench) { run = Examiner{bench, task_}.examine(program, specimen.test, limits); });
    return run;
}

std::shared_ptr<const Executable> Lab::compiled(const problems::Program& tool) {
    const std::lock_guard lock{mutex_};
    auto& executable = tools_[&tool];
    if (!executable) {
        use([&](Workbench& bench) { executable = std::make_shared<Executable>(bench.tool(task_, tool, "the tool")); });
    }
    return executable;
}

std::optional<std::string> Lab::ask(const problems::Program& tool, const config::Words& arguments,
                                    const std::optional<std::filesystem::path>& input) {
    const auto executable = compiled(tool);
    sandbox::Request request = executable->request(tool_limits, arguments);
    request.limits.output = most_tool_output;
    if (input) {
        request.input = *input;
    }
    Captured run;
    use([&](Workbench& bench) { run = capture(bench.slot(), request, most_tool_output); });
    return run.succeeded() ? std::optional{std::move(run.output.text)} : std::nullopt;
}

bool Lab::is_interactive() const {
    return task_.definition.checker && task_.definition.checker->interactive;
}

problems::TestInfo Lab::default_info() const {
    return task_.tests.empty() ? problems::TestInfo{.checker_args = task_.definition.checker_args}
                               : task_.tests.back().info;
}

Specimen Lab::load(const Test& test) {
    auto files = std::make_shared<std::vector<DataFile>>();
    use([&](Workbench& bench) {
        files->push_back(bench.data(test.input));
        files->push_back(bench.data(test.answer));
    });
    return {{files->front().path, files->back().path, test.info.checker_args}, test.info, files};
}

Specimen Lab::write(std::string_view input, const Specimen* like) {
    struct Folder {
        explicit Folder(const Cache& cache) : directory{cache.workspace()} {}
        TemporaryDirectory directory;
    };
    std::shared_ptr<Folder> folder;
    use([&](Workbench& bench) { folder = std::make_shared<Folder>(bench.cache()); });
    const problems::TestInfo info = like != nullptr ? like->info : default_info();
    Specimen specimen{test_case_in(folder->directory.path(), info), info, folder};
    write_for_sandbox(specimen.test.input, input);
    return specimen;
}

bool Lab::is_valid(const Specimen& specimen) {
    bool valid = false;
    use([&](Workbench& bench) { valid = !validate_input(bench, task_, specimen.info, specimen.test.input); });
    return valid;
}

bool Lab::solve(const Specimen& specimen) {
    const auto answer = ask(task_.definition.solver.value(), {}, specimen.test.input);
    if (answer) {
        write_for_sandbox(specimen.test.answer, *answer);
    }
    return answer.has_value();
}

std::optional<Specimen> Lab::generate(std::uint64_t seed, std::string_view mode) {
    const auto input = ask(task_.definition.generator.value(), {std::to_string(seed), std::string{mode}}, {});
    if (!input) {
        return std::nullopt;
    }
    Specimen specimen = write(*input);
    return is_valid(specimen) && solve(specimen) ? std::optional{std::move(specimen)} : std::nullopt;
}

std::optional<Specimen> Lab::generate_once(std::uint64_t seed, std::string_view mode) {
    const problems::TestInfo info = default_info();
    std::vector<std::string> parts{"generated", std::to_string(seed), std::string{mode},
                                   key_of(info.validator_args).hex};
    std::vector programs{&task_.definition.generator.value(), &task_.definition.solver.value()};
    for (const problems::Validator& validator : task_.definition.validators) {
        programs.push_back(&validator.program);
    }
    for (const problems::Program* program : programs) {
        for (const auto& [name, key] : program->files) {
            parts.insert(parts.end(), {name, task_.files.at(key).hex});
        }
    }

    std::optional<Cache::Entry> entry;
    use([&](Workbench& bench) { entry = bench.cache().find(key_of(parts)); });
    if (entry) {
        const TestCase test = test_case_in(entry->path, info);
        return Specimen{test, info, std::make_shared<Cache::Entry>(std::move(*entry))};
    }
    auto fresh = generate(seed, mode);
    if (fresh) {
        use([&](Workbench& bench) {
            bench.cache().make_unless_busy(key_of(parts), [&](const std::filesystem::path& draft) {
                std::filesystem::copy(fresh->test.input.parent_path(), draft);
                return true;
            });
        });
    }
    return fresh;
}

std::string_view mode_of_round(std::size_t round) {
    static constexpr std::array<std::string_view, 3> modes{"small", "mixed", "large"};
    constexpr std::size_t small_rounds = 3;
    return round < small_rounds ? modes.front() : modes.at(round % modes.size());
}

}  // namespace gavel::pipeline
