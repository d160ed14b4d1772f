#include "judge/pipeline/faults.hpp"

#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace gavel::pipeline {
namespace {

struct Cause {
    Fault fault;
    std::string words;
};

bool mentions(const sandbox::Outcome& outcome, std::string_view message) {
    return !message.empty() && outcome.errors.find(message) != std::string::npos;
}

Cause cause_of_signal(const sandbox::Outcome& outcome) {
    switch (outcome.signal) {
        case SIGSEGV:
        case SIGBUS:
            return {Fault::segmentation_fault, "segmentation fault: an invalid memory access or a stack overflow"};
        case SIGFPE:
            return {Fault::division_by_zero, "division by zero, or a division that overflows"};
        case SIGILL:
        case SIGTRAP:
            return {Fault::illegal_instruction,
                    "illegal instruction: often a division by zero, a null pointer or a missing return"};
        case SIGSYS:
            return {Fault::forbidden_call, "a system call that the sandbox forbids"};
        case SIGABRT:
            return mentions(outcome, "Assertion") ? Cause{Fault::failed_assertion, "an assertion failed"}
                                                  : Cause{Fault::aborted, "aborted"};
        default:
            return {Fault::killed, "killed"};
    }
}

Cause cause_of(const sandbox::Outcome& outcome, const config::Language& language) {
    const bool exited = outcome.ending == sandbox::Ending::exited;
    if ((exited || outcome.signal == SIGABRT) && mentions(outcome, language.exception_message)) {
        if (mentions(outcome, "bad_alloc") || mentions(outcome, "MemoryError")) {
            return {Fault::failed_allocation, "a memory allocation failed"};
        }
        return {Fault::uncaught_exception, "uncaught exception"};
    }
    return exited ? Cause{Fault::exit_status, "a non-zero exit status"} : cause_of_signal(outcome);
}

}  // namespace

Finding finding_of(const sandbox::Outcome& outcome, const config::Language& language) {
    using enum sandbox::Ending;
    switch (outcome.ending) {
        case cpu_limit:
            return {Verdict::time_limit, "over the CPU time limit"};
        case wall_limit:
            return {Verdict::time_limit, "over the wall time limit: asleep or waiting for input"};
        case memory_limit:
            return {Verdict::memory_limit, "over the memory limit"};
        case output_limit:
            return {Verdict::output_limit, "over the output limit"};
        default:
            break;
    }
    if (outcome.ending == exited && outcome.exit_code == 0) {
        return {};
    }
    if (mentions(outcome, language.heap_limit_message)) {
        return {Verdict::memory_limit, "over the memory limit"};
    }
    const auto [fault, words] = cause_of(outcome, language);
    const char* signal_name = ::sigabbrev_np(outcome.signal);
    const std::string status = outcome.ending == exited ? fmt::format("exit status {}", outcome.exit_code)
                               : signal_name != nullptr ? fmt::format("SIG{}", signal_name)
                                                        : fmt::format("signal {}", outcome.signal);
    return {.verdict = Verdict::runtime_error, .detail = fmt::format("{} ({})", words, status), .fault = fault};
}

std::string describe_failure(std::string_view who, const sandbox::Outcome& outcome, const config::Language& language) {
    const Finding finding = finding_of(outcome, language);
    const std::string said = brief(outcome.errors);
    return fmt::format("{} failed: {}{}{}", who, finding.detail.empty() ? "exit status 0" : finding.detail,
                       said.empty() ? "" : "\n", said);
}

std::string brief(std::string_view text) {
    constexpr std::size_t longest = 2000;
    const std::string trimmed = boost::trim_copy(std::string{text});
    return trimmed.size() <= longest ? trimmed : trimmed.substr(0, longest) + " [cut]";
}

}  // namespace gavel::pipeline
