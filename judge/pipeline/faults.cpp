#include "judge/pipeline/faults.hpp"

#include <boost/algorithm/string/trim.hpp>

#include <csignal>
#include <cstring>

namespace gavel::pipeline {
namespace {

struct Cause {
    Fault fault;
    Message words;
};

bool mentions(const sandbox::Outcome& outcome, std::string_view message) {
    return !message.empty() && outcome.errors.find(message) != std::string::npos;
}

Cause cause_of_signal(const sandbox::Outcome& outcome) {
    switch (outcome.signal) {
        case SIGSEGV:
        case SIGBUS:
            return {Fault::segmentation_fault, say("segmentation fault: an invalid memory access or a stack overflow")};
        case SIGFPE:
            return {Fault::division_by_zero, say("division by zero, or a division that overflows")};
        case SIGILL:
        case SIGTRAP:
            return {Fault::illegal_instruction,
                    say("illegal instruction: often a division by zero, a null pointer or a missing return")};
        case SIGSYS:
            return {Fault::forbidden_call, say("a system call that the sandbox forbids")};
        case SIGABRT:
            return mentions(outcome, "Assertion") ? Cause{Fault::failed_assertion, say("an assertion failed")}
                                                  : Cause{Fault::aborted, say("aborted")};
        default:
            return {Fault::killed, say("killed")};
    }
}

Cause cause_of(const sandbox::Outcome& outcome, const config::Language& language) {
    const bool exited = outcome.ending == sandbox::Ending::exited;
    if ((exited || outcome.signal == SIGABRT) && mentions(outcome, language.exception_message)) {
        if (mentions(outcome, "bad_alloc") || mentions(outcome, "MemoryError") || mentions(outcome, "EOutOfMemory")) {
            return {Fault::failed_allocation, say("a memory allocation failed")};
        }
        return {Fault::uncaught_exception, say("uncaught exception")};
    }
    return exited ? Cause{Fault::exit_status, say("a non-zero exit status")} : cause_of_signal(outcome);
}

}  // namespace

Finding finding_of(const sandbox::Outcome& outcome, const config::Language& language) {
    using enum sandbox::Ending;
    switch (outcome.ending) {
        case cpu_limit:
            return {Verdict::time_limit, say("over the CPU time limit")};
        case wall_limit:
            return {Verdict::time_limit, say("over the wall time limit: asleep or waiting for input")};
        case memory_limit:
            return {Verdict::memory_limit, say("over the memory limit")};
        case output_limit:
            return {Verdict::output_limit, say("over the output limit")};
        default:
            break;
    }
    if (outcome.ending == exited && outcome.exit_code == 0) {
        return {};
    }
    if (mentions(outcome, language.heap_limit_message)) {
        return {Verdict::memory_limit, say("over the memory limit")};
    }
    const auto [fault, words] = cause_of(outcome, language);
    const char* signal_name = ::sigabbrev_np(outcome.signal);
    const Message status = outcome.ending == exited ? say("exit status {0}", outcome.exit_code)
                           : signal_name != nullptr ? as_message(std::string{"SIG"} + signal_name)
                                                    : say("signal {0}", outcome.signal);
    return {.verdict = Verdict::runtime_error, .detail = say("{0} ({1})", words, status), .fault = fault};
}

Message describe_failure(const Message& who, const sandbox::Outcome& outcome, const config::Language& language) {
    const Finding finding = finding_of(outcome, language);
    const Message ending = finding.detail.empty() ? say("exit status {0}", 0) : finding.detail;
    return joined({say("{0} failed: {1}", who, ending), as_message(brief(outcome.errors))}, "\n");
}

std::string brief(std::string_view text) {
    constexpr std::size_t longest = 2000;
    const std::string trimmed = boost::trim_copy(std::string{text});
    return trimmed.size() <= longest ? trimmed : trimmed.substr(0, longest) + " [cut]";
}

}  // namespace gavel::pipeline
