#include "judge/pipeline/check/examiner.hpp"

#include "judge/pipeline/check/call_comparison.hpp"
#include "judge/pipeline/check/communication.hpp"
#include "judge/pipeline/code_tests.hpp"

namespace gavel::pipeline {
namespace {

constexpr ByteSize kept_output = kib(16);

ComparisonRules rules_for(const TestCase& test) {
    try {
        return comparison_rules(test.checker_args);
    } catch (const Refused& error) {
        throw BrokenProblem{error.refusal};
    }
}

Finding finish_comparison(Comparison& comparison) {
    const auto difference = comparison.finish();
    return difference ? Finding{Verdict::wrong_answer, *difference} : Finding{.fraction = 1};
}

Finding compare_file(const TestCase& test, const std::filesystem::path& output) {
    Comparison comparison{rules_for(test), test.answer};
    read_chunks(output, [&](std::string_view chunk) { comparison.feed(chunk); });
    return finish_comparison(comparison);
}

Finding compare_text(const ComparisonRules& rules, std::string_view output, const std::filesystem::path& answer) {
    Comparison comparison{rules, answer};
    comparison.feed(output);
    return finish_comparison(comparison);
}

bool is_either_form(const PromptedAnswer& answer, const ComparisonRules& rules, std::string_view output) {
    return Comparison::accepts(rules, output, answer.bare) || Comparison::accepts(rules, output, answer.whole);
}

void hear_file(const Listener& listener, bool by_program, const std::filesystem::path& file) {
    if (listener) {
        read_chunks(file, [&](std::string_view words) { listener(by_program, words); });
    }
}

}  // namespace

Examiner::Examiner(Workbench& bench, const Task& task) : bench_{bench}, task_{task}, definition_{task.definition} {
    if (definition_.checker) {
        checker_.emplace(bench, task, *definition_.checker);
    }
    if (definition_.second_checker) {
        second_checker_.emplace(bench, task, *definition_.second_checker);
    }
}

Examination Examiner::examine(const Executable& program, const TestCase& test, sandbox::Limits limits,
                              const Listener& listener) const {
    if (program.awaiting_test) {
        const CodeTestBuild built{bench_, definition_, program, test.input};
        if (!built.build.executable) {
            return {.finding = {Verdict::wrong_answer, say("Your code does not compile together with this test. Check "
                                                           "its names and types against the statement.")}};
        }
        return examine(*built.build.executable, {built.input, test.answer, test.checker_args, test.worth}, limits);
    }
    limits.output = definition_.output_limit;
    if (!checker_ && definition_.calls) {
        Excerpt report;
        Examination examination = run(program, test, limits, [&](const auto& produce) {
            report = room_for_report(test);
            produce([&](std::string_view chunk) { report.add(chunk); });
        });
        if (examination.finding.verdict == Verdict::accepted) {
            examination.finding = CallComparison{*definition_.calls, rules_for(test)}.finding(test, report);
        }
        return examination;
    }
    if (!checker_) {
        const ComparisonRules rules = rules_for(test);
        std::optional<Comparison> comparison;
        Examination examination = run(program, test, limits, [&](const auto& produce) {
            comparison.emplace(rules, test.answer);
            produce([&](std::string_view chunk) { comparison->feed(chunk); });
        });
        if (examination.finding.verdict == Verdict::accepted) {
            examination.finding = finish_comparison(*comparison);
        }
        if (examination.finding.verdict == Verdict::wrong_answer) {
            allow_for_prompts(program, test, limits, examination);
        }
        return examination;
    }
    return definition_.checker->communication ? run_managed(program, test, limits)
                                              : run_passes(program, test, limits, listener);
}

Examination Examiner::run_passes(const Executable& program, TestCase test, const sandbox::Limits& limits,
                                 const Listener& listener) const {
    const int most_passes = definition_.checker->passes;
    const TemporaryDirectory workspace = bench_.cache().workspace();
    sandbox::Outcome earlier;
    for (int pass = 1;; ++pass) {
        const auto feedback = workspace.path() / std::to_string(pass);
        std::filesystem::create_directory(feedback);
        Examination examination = checker_->is_interactive() ? converse(program, test, limits, feedback, listener)
                                                             : run_and_check(program, test, limits, feedback, listener);
        if (most_passes == 1) {
            return examination;
        }
        examination.outcome.cpu_time = std::max(examination.outcome.cpu_time, earlier.cpu_time);
        examination.outcome.peak_memory = std::max(examination.outcome.peak_memory, earlier.peak_memory);
        earlier = examination.outcome;
        test.input = feedback / Checker::next_input;
        test.earlier_feedback = feedback;

        Finding& finding = examination.finding;
        if (finding.verdict != Verdict::accepted) {
            finding.detail =
                finding.detail.empty() ? say("in pass {0}", pass) : say("in pass {0}: {1}", pass, finding.detail);
            return examination;
        }
        if (!std::filesystem::exists(test.input)) {
            return examination;
        }
        if (pass == most_passes) {
            finding = {Verdict::judge_error, say("the checker asks for more than {0} passes", most_passes)};
            return examination;
        }
        if (listener) {
            listener(false, "---\n");  // As the format's own transcripts part passes.
        }
    }
}

Examination Examiner::run_and_check(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                                    const std::filesystem::path& feedback, const Listener& listener) const {
    const auto output = feedback / "output";
    Examination examination = run(program, test, limits, [&](const auto& produce) { write_chunks(output, produce); });
    hear_file(listener, false, test.input);
    hear_file(listener, true, output);
    if (examination.finding.verdict == Verdict::accepted) {
        share_with_sandbox(output);
        examination.finding = checker_->check_into(
            feedback, test, output,
            {program.source(), program.language().id, examination.outcome.cpu_time, examination.outcome.peak_memory});
    }
    return examination;
}

Examination Examiner::run(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                          const Receiver& receive) const {
    Examination examination;
    examination.outcome = run_timed(limits, [&](const sandbox::Limits& allowed) {
        sandbox::Outcome outcome;
        examination.output = {.limit = kept_output};
        receive([&](const ChunkSink& sink) {
            sandbox::Request request = program.request(allowed);
            request.input = test.input;
            request.output = [&](std::string_view chunk) {
                examination.output.add(chunk);
                sink(chunk);
            };
            outcome = bench_.slot().run(std::move(request));
        });
        return outcome;
    });
    examination.finding = finding_of(examination.outcome, program.language());
    return examination;
}

Examination Examiner::converse(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                               const std::filesystem::path& feedback, const Listener& listener) const {
    Finding ruling;
    bool ruling_decides = false;
    Examination examination;
    examination.outcome = run_timed(limits, [&](const sandbox::Limits& allowed) {
        std::filesystem::remove_all(feedback);
        std::filesystem::create_directory(feedback);
        const auto rejects = [&](const sandbox::Outcome& interactor) {
            ruling = checker_->read_finding(test, interactor, feedback);
            return ruling.verdict != Verdict::accepted && ruling.fraction == 0;
        };
        const Interaction talk =
            interact(bench_, program.request(allowed), checker_->request(test, feedback), rejects, listener);
        ruling_decides =
            ruling.verdict == Verdict::judge_error ||
            (ruling.verdict == Verdict::wrong_answer && ruling.fraction == 0 && talk.interactor_ended_first);
        return talk.program;
    });
    examination.finding = finding_of(examination.outcome, program.language());
    if (ruling_decides || examination.finding.verdict == Verdict::accepted) {
        examination.finding = ruling;
    }
    if (second_checker_ && examination.finding.verdict == Verdict::accepted) {
        const auto written = feedback / Checker::interactor_output;
        if (!std::filesystem::exists(written)) {
            write_file(written, "");
        }
        share_with_sandbox(written);
        examination.finding = second_checker_->check(test, written);
    }
    return examination;
}

// As in CMS, a process that fails decides the test, unless the manager fails too.
Examination Examiner::run_managed(const Executable& program, const TestCase& test,
                                  const sandbox::Limits& limits) const {
    const TemporaryDirectory workspace = bench_.cache().workspace();
    const auto printed = workspace.path() / "printed";
    Communicated talk;
    Excerpt start;
    Examination examination;
    examination.outcome = run_timed(limits, [&](const sandbox::Limits& allowed) {
        start = {.limit = kept_output};
        write_chunks(printed, [&](const ChunkSink& sink) {
            sandbox::Request manager = checker_->request(test, workspace.path());
            manager.output = [&](std::string_view chunk) {
                start.add(chunk);
                sink(chunk);
            };
            talk = communicate(bench_, *definition_.checker->communication, program, allowed, std::move(manager));
        });
        return talk.program;
    });
    examination.finding = finding_of(examination.outcome, program.language());
    if (!talk.manager) {
        return examination;
    }
    // Before a second checker, the manager prints an output and no score.
    const Finding ruling =
        checker_->read_finding(test, *talk.manager, workspace.path(), second_checker_ ? "1" : start.text);
    if (ruling.verdict == Verdict::judge_error || examination.finding.verdict == Verdict::accepted) {
        examination.finding = ruling;
    }
    if (second_checker_ && examination.finding.verdict == Verdict::accepted) {
        share_with_sandbox(printed);
        examination.finding = second_checker_->check(test, printed);
    }
    return examination;
}

Finding Examiner::check(const TestCase& test, const std::filesystem::path& output) const {
    if (checker_) {
        return is_led_by_checker(definition_) ? Finding{.fraction = 1} : checker_->check(test, output);
    }
    if (definition_.calls) {
        Excerpt report = room_for_report(test);
        read_chunks(output, [&](std::string_view chunk) { report.add(chunk); });
        return CallComparison{*definition_.calls, rules_for(test)}.finding(test, report);
    }
    Finding finding = compare_file(test, output);
    const auto answer = finding.verdict == Verdict::wrong_answer ? answer_with_prompts(test) : std::nullopt;
    return answer && is_either_form(*answer, rules_for(test), read_file(output)) ? Finding{.fraction = 1} : finding;
}

std::optional<PromptedAnswer> Examiner::answer_with_prompts(const TestCase& test) const {
    auto answer = prompted_answer(bench_, task_, test.input);
    const auto is_stored = [&](std::string_view output) {
        return compare_text(rules_for(test), output, test.answer).verdict == Verdict::accepted;
    };
    return answer && (is_stored(answer->whole) || is_stored(answer->bare)) ? answer : std::nullopt;
}

void Examiner::allow_for_prompts(const Executable& program, const TestCase& test, const sandbox::Limits& limits,
                                 Examination& examination) const {
    const auto answer = answer_with_prompts(test);
    if (!answer) {
        return;
    }
    const ComparisonRules rules = rules_for(test);
    if (!examination.output.is_cut() && is_either_form(*answer, rules, examination.output.text)) {
        examination.finding = {.fraction = 1};
    } else if (const auto echoed = echoed_output(bench_, program, test.input, limits)) {
        const std::string output = typed_run_in(*echoed).printed_without(answer->prompts);
        const TemporaryDirectory workspace = bench_.cache().workspace();
        write_file(workspace.path() / "answer", answer->bare);
        examination.finding = compare_text(rules, output, workspace.path() / "answer");
        examination.output = {.limit = kept_output};
        examination.output.add(output);
        examination.bare_answer = answer->bare.substr(0, kept_output.bytes);
    }
}

}  // namespace gavel::pipeline
