#include "web/view/reports.hpp"

#include <array>
#include <optional>
#include <vector>

#include "support/message.hpp"
#include "support/strings.hpp"

namespace gavel::web {
namespace {

constexpr int deepest_report = 5;

// The first that fits is taken. One that begins with an argument fits only if that argument is recognised too.
constexpr std::array report_patterns{
    // How a run ended.
    translatable("over the CPU time limit"),
    translatable("over the wall time limit: asleep or waiting for input"),
    translatable("over the memory limit"),
    translatable("over the output limit"),
    translatable("segmentation fault: an invalid memory access or a stack overflow"),
    translatable("division by zero, or a division that overflows"),
    translatable("illegal instruction: often a division by zero, a null pointer or a missing return"),
    translatable("a system call that the sandbox forbids"),
    translatable("an assertion failed"),
    translatable("aborted"),
    translatable("killed"),
    translatable("a memory allocation failed"),
    translatable("uncaught exception"),
    translatable("a non-zero exit status"),
    translatable("exit status {0}"),
    translatable("signal {0}"),
    // How an output differs.
    translatable("line {0}: {1}"),
    translatable("the white space differs"),
    translatable("the lines or the spaces in them differ"),
    translatable("expected the end of the output, found {0}"),
    translatable("expected {0}, found the end of the output"),
    translatable("expected {0}, found {1}"),
    // What the judge adds to a compiler's messages.
    translatable("This problem takes only these languages: {0}."),
    translatable("As {0}:"),
    translatable("[The rest of the compiler's messages was cut.]"),
    translatable("[The compiler left no program.]"),
    translatable("[The compiler failed: {0}.]"),
    translatable("[The compiler reached its {0}.]"),
    translatable("time limit of {0} s"),
    translatable("wall time limit of {0} s"),
    translatable("memory limit of {0} MiB"),
    translatable("output limit of {0} MiB"),
    translatable("file size limit of {0} MiB"),
    // What keeps the judge from working.
    translatable("The sandbox does not work. {0}"),
    translatable("Judging waits: {0}. It resumes by itself."),
    translatable("The disk of the data, {0}, is full. Free some space there, and judging resumes by itself."),
    translatable("The disk of the cache, {0}, is full. Free some space there, and judging resumes by itself."),
    translatable("The server has no slots and no workers. Give it --slots or --nats."),
    translatable("The scheduled backup fails, and is tried every minute: {0}."),
    translatable("NATS at {0} cannot be used: {1}. Check that 'nats-server -js' runs there, and the [nats] settings."),
    translatable("No worker is connected. Start one with 'gavel worker --nats {0}'."),
    translatable("No worker has {0}, so such submissions wait. Install that on a worker and restart it."),
    translatable("Worker {0} takes no jobs. {1}"),
    translatable("The disk of its cache is full."),
    // The causes of judge errors.
    translatable("on test {0}, {1}"),
    translatable("the problem has no tests"),
    translatable("the program is in no language that this judge knows"),
    translatable("the host is too busy to give a program its CPU time; use fewer slots or stop other work"),
    translatable("the comparison flag {0} needs a number, such as 1e-6"),
    translatable("the default comparison has no flag {0}"),
    translatable("the checker gave the score {0}"),
    translatable("the checker rejects it"),
    translatable("the validator {0} rejects it with exit status {1}"),
    translatable("{0} does not compile: {1}"),
    translatable("{0} failed: {1}"),
    translatable("{0} ({1})"),
    translatable("the checker{0}"),
    translatable("the interactor{0}"),
    translatable("the validator{0}"),
    translatable("the generator{0}"),
    translatable("the reference solver{0}"),
};

// The text in the place of each argument, if the rest is the pattern's.
std::optional<std::vector<std::string_view>> arguments_in(std::string_view text, std::string_view pattern) {
    const auto start = take_until(pattern, "{");
    if (!text.starts_with(start)) {
        return std::nullopt;
    }
    text.remove_prefix(start.size());
    std::vector<std::string_view> arguments;
    while (!pattern.empty()) {
        take_until(pattern, "}");
        const auto words = take_until(pattern, "{");
        const auto place = pattern.empty() ? text.rfind(words) : text.find(words);
        if (place == std::string_view::npos) {
            return std::nullopt;
        }
        arguments.push_back(text.substr(0, place));
        text.remove_prefix(place + words.size());
    }
    return text.empty() ? std::optional{std::move(arguments)} : std::nullopt;
}

Message recognised(std::string_view text, int depth) {
    for (const std::string_view pattern : report_patterns) {
        const auto arguments = depth < deepest_report ? arguments_in(text, pattern) : std::nullopt;
        if (!arguments) {
            continue;
        }
        Message message{.pattern = std::string{pattern}};
        for (const auto argument : *arguments) {
            message.arguments.push_back(recognised(argument, depth + 1));
        }
        if (!pattern.starts_with('{') || !message.arguments.front().pattern.empty()) {
            return message;
        }
    }
    return as_message(text);
}

Message with_reports_translated(Locale locale, Message message) {
    // A single word is more likely a name than a report.
    if (message.quotation.find(' ') != std::string::npos) {
        message.quotation = translate_report(locale, message.quotation);
    }
    for (Message& argument : message.arguments) {
        argument = with_reports_translated(locale, std::move(argument));
    }
    return message;
}

}  // namespace

std::string translate_message(Locale locale, const Message& message) {
    return with_reports_translated(locale, message).translated([&](const std::string& english) {
        return translate(locale, english);
    });
}

std::string translate_report(Locale locale, std::string_view report) {
    if (locale == Locale::en) {
        return std::string{report};
    }
    std::string translated;
    while (!report.empty()) {
        const bool ends_line = report.find('\n') != std::string_view::npos;
        const Message line = recognised(take_until(report, "\n"), 0);
        translated += line.translated([&](const std::string& english) { return translate(locale, english); });
        translated += ends_line ? "\n" : "";
    }
    return translated;
}

}  // namespace gavel::web
