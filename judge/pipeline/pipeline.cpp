#include "judge/pipeline/pipeline.hpp"

#include "judge/model/outputs.hpp"
#include "judge/model/word_rules.hpp"
#include "judge/pipeline/calls/driver.hpp"
#include "judge/pipeline/check/examiner.hpp"
#include "judge/pipeline/code_tests.hpp"
#include "judge/pipeline/judging.hpp"
#include "judge/pipeline/output_judging.hpp"
#include "judge/pipeline/package/tools.hpp"
#include "judge/pipeline/probes.hpp"
#include "judge/pipeline/workbench.hpp"
#include "support/refusal.hpp"

namespace gavel::pipeline {
namespace {

Pipeline::Complaint or_complaint(const std::function<Pipeline::Complaint()>& work) {
    try {
        return work();
    } catch (const BrokenProblem& error) {
        return error.cause;
    }
}

Pipeline::Complaint use_tool(Workbench& bench, const Task& task, const std::optional<problems::Program>& program,
                             const Message& role, const config::Words& arguments,
                             const std::optional<std::filesystem::path>& input, const ChunkSink& output) {
    if (!program) {
        return &program == &task.definition.solver ? say("the problem has no reference solver")
                                                   : say("the problem has no generator");
    }
    return or_complaint([&] {
        Executable tool = bench.tool(task, *program, role);
        if (&program == &task.definition.solver) {
            // It may have been written before the problem was given its files.
            tool.wiring = {task.definition.input_file, task.definition.output_file, true};
        }
        run_tool(bench, tool, role, arguments, input, output);
        return std::nullopt;
    });
}

// Where tests are calls or pieces of code, the solver is no whole program, and is built as a submission is.
Pipeline::Complaint answer_as_submission(Workbench& bench, const Task& task, const std::filesystem::path& input,
                                         const ChunkSink& answer) {
    const problems::Program& solver = task.definition.solver.value();
    const Message role = say("the reference solver");
    const Build build = compile_solution(bench, task, bench.sources(task, solver));
    if (!build.executable) {
        return say("{0} {1} does not compile: {2}", role, solver.name,
                   joined({as_message(brief(build.log)), build.notes}, "\n"));
    }
    if (build.executable->awaiting_test) {
        const CodeTestBuild test{bench, task.definition, *build.executable, input};
        if (!test.build.executable) {
            return say("{0} {1} does not compile: {2}", role, solver.name, brief(test.build.log));
        }
        run_tool(bench, *test.build.executable, role, {}, test.input, answer);
        return std::nullopt;
    }
    std::string report;
    run_tool(bench, *build.executable, role, {}, input, [&](std::string_view chunk) { report += chunk; });
    auto fault = fault_in_answer(*task.definition.calls, read_file(input), report);
    if (!fault) {
        answer(report);
    }
    return fault;
}

}  // namespace

Pipeline::Pipeline(Environment environment, Fetch fetch, std::shared_ptr<HeaderQueue> header_queue)
    : header_queue_{header_queue ? std::move(header_queue) : std::make_shared<HeaderQueue>()},
      bench_{std::make_unique<Workbench>(std::move(environment), std::move(fetch), *header_queue_)} {}

Pipeline::~Pipeline() {
    build_wanted_headers();
}

void Pipeline::note_language(const Source& source) {
    const config::Language* language = config::find_language(bench_->environment().languages, source.language);
    if (language != nullptr && !language->precompile.command.empty()) {
        header_queue_->language_in_use = true;
    }
}

Result Pipeline::judge(const Task& task, const Source& source, const Options& options) {
    if (auto broken = broken_word_rules(task.definition, source, bench_->environment().languages)) {
        return {.verdict = Verdict::compile_error, .language = source.language, .compile_log = std::move(*broken)};
    }
    note_language(source);
    Result result;
    std::exception_ptr gave_way;  // Its tests are as void as a result, if the cache was deleted.
    bench_->cache().unless_deleted([&] {
        try {
            result = source.is_outputs()
                         ? judge_outputs(*bench_, task, source, options)
                         : judge_sources(*bench_, task, sources_of(source, bench_->environment().languages), options);
        } catch (const GaveWay&) {
            gave_way = std::current_exception();
        }
    });
    if (gave_way) {
        std::rethrow_exception(gave_way);
    }
    return result;
}

Result Pipeline::judge(const Task& task, const problems::Program& program, const Options& options) {
    const Sources sources = bench_->sources(task, program);
    const auto& languages = bench_->environment().languages;
    if (!task.definition.output_only || language_of(sources, languages) != nullptr) {
        return judge_sources(*bench_, task, sources, options);
    }
    try {
        return judge_outputs(*bench_, task, outputs_among(sources.files, task, languages), options);
    } catch (const Refused& error) {
        return {.verdict = Verdict::judge_error, .error = error.refusal};
    }
}

RunResult Pipeline::run(const Task& task, const Source& source, const std::filesystem::path& input) {
    if (auto broken = broken_word_rules(task.definition, source, bench_->environment().languages)) {
        return {.verdict = Verdict::compile_error, .language = source.language, .compile_log = std::move(*broken)};
    }
    note_language(source);
    return run_sources(*bench_, task, sources_of(source, bench_->environment().languages), input);
}

Pipeline::Complaint Pipeline::validate(const Task& task, const problems::TestInfo& test,
                                       const std::filesystem::path& input) {
    return or_complaint([&] { return validate_input(*bench_, task, test, input); });
}

Pipeline::Complaint Pipeline::solve(const Task& task, const std::filesystem::path& input, const ChunkSink& answer) {
    if (task.definition.solver && (task.definition.calls || task.definition.code_tests != problems::CodeTests::none)) {
        return or_complaint([&] { return answer_as_submission(*bench_, task, input, answer); });
    }
    return use_tool(*bench_, task, task.definition.solver, say("the reference solver"), {}, input, answer);
}

Pipeline::Complaint Pipeline::generate(const Task& task, std::uint64_t seed, std::string_view mode,
                                       const ChunkSink& input) {
    return use_tool(*bench_, task, task.definition.generator, say("the generator"),
                    {std::to_string(seed), std::string{mode}}, std::nullopt, input);
}

Pipeline::Complaint Pipeline::check(const Task& task, const problems::TestInfo& test,
                                    const std::filesystem::path& input, const std::filesystem::path& answer,
                                    const std::filesystem::path& output) {
    return or_complaint([&]() -> Complaint {
        const Finding finding = Examiner{*bench_, task}.check({input, answer, test.checker_args}, output);
        if (finding.verdict == Verdict::accepted) {
            return std::nullopt;
        }
        const Message& said = finding.for_judges.empty() ? finding.detail : finding.for_judges;
        return said.empty() ? say("the checker rejects it") : said;
    });
}

std::vector<sandbox::Check> Pipeline::diagnose(Probes probes) {
    return probe_host(*bench_, probes);
}

void Pipeline::warm_up() {
    for (const HeaderRecipe& recipe : bench_->compiler().listed_headers()) {
        bench_->compiler().headers().build_ahead(recipe);
    }
}

void Pipeline::build_first_header() {
    if (const auto listed = bench_->compiler().listed_headers(); !listed.empty()) {
        bench_->compiler().headers().build_ahead(listed.front());
    }
}

void Pipeline::build_wanted_headers() {
    bench_->compiler().headers().build_wanted();
}

}  // namespace gavel::pipeline
