#include "judge/pipeline/runner.hpp"

#include <fstream>
#include <set>

#include "sandbox/system.hpp"

namespace gavel::pipeline {
namespace {

constexpr int most_attempts = 3;

// A copy of everything but the output, with other limits.
sandbox::Request with_limits(const sandbox::Request& request, const sandbox::Limits& limits) {
    sandbox::Request copy{.command = request.command,
                          .environment = request.environment,
                          .limits = limits,
                          .mounts = request.mounts,
                          .products = request.products,
                          .kept_errors = request.kept_errors,
                          .ignore_sigpipe = request.ignore_sigpipe,
                          .stop = request.stop,
                          .wiring = request.wiring};
    if (const auto* file = std::get_if<std::filesystem::path>(&request.input)) {
        copy.input = *file;
    }
    return copy;
}

}  // namespace

sandbox::Setup sandbox_setup(const Environment& environment) {
    std::set<std::filesystem::path> visible;
    for (const config::Language& language : environment.languages) {
        const auto paths = sandbox::paths_matching(language.visible);
        visible.insert(paths.begin(), paths.end());
    }
    sandbox::Setup setup{.visible = {visible.begin(), visible.end()}, .hidden = environment.hidden};
    setup.hidden.push_back(std::filesystem::absolute(environment.cache));
    return setup;
}

sandbox::Outcome run_reliably(sandbox::Limits limits, const Attempt& attempt) {
    for (int count = 1; count <= most_attempts; ++count) {
        try {
            sandbox::Outcome outcome = attempt(limits);
            if (outcome.ending != sandbox::Ending::wall_limit || !outcome.starved) {
                return outcome;
            }
            limits.wall_time *= 4;
        } catch (const sandbox::HelperDied&) {
            if (count == most_attempts) {
                throw;
            }
        }
    }
    throw sandbox::Failure{"the host is too busy to give a program its CPU time; use fewer slots or stop other work"};
}

sandbox::Outcome run_timed(const sandbox::Limits& limits, const Attempt& attempt) {
    sandbox::Limits lenient = limits;
    lenient.cpu_time += limits.cpu_time / 10;
    for (int count = 1;; ++count) {
        sandbox::Outcome outcome = run_reliably(lenient, attempt);
        const bool ended_by_itself =
            outcome.ending == sandbox::Ending::exited || outcome.ending == sandbox::Ending::signalled;
        if (!ended_by_itself || outcome.cpu_time <= limits.cpu_time) {
            return outcome;
        }
        if (count == most_attempts || outcome.cpu_time > lenient.cpu_time) {
            outcome.ending = sandbox::Ending::cpu_limit;
            return outcome;
        }
    }
}

void Excerpt::add(std::string_view chunk) {
    length += chunk.size();
    text += chunk.substr(0, limit.bytes - text.size());
}

std::string start_of_file(const std::filesystem::path& path, ByteSize most) {
    std::string text(most.bytes, '\0');
    text.resize(std::ifstream{path, std::ios::binary}.read(text.data(), std::ssize(text)).gcount());
    return text;
}

Captured capture(sandbox::Slot& slot, const sandbox::Request& request, ByteSize kept) {
    Captured captured;
    captured.outcome = run_reliably(request.limits, [&](const sandbox::Limits& limits) {
        captured.output = {.limit = kept};
        sandbox::Request attempt = with_limits(request, limits);
        attempt.output = [&](std::string_view chunk) { captured.output.add(chunk); };
        return slot.run(std::move(attempt));
    });
    return captured;
}

sandbox::Outcome run_into_file(sandbox::Slot& slot, const sandbox::Request& request,
                               const std::filesystem::path& output) {
    return run_reliably(request.limits, [&](const sandbox::Limits& limits) {
        sandbox::Outcome outcome;
        write_chunks(output, [&](const ChunkSink& sink) {
            sandbox::Request attempt = with_limits(request, limits);
            attempt.output = sink;
            outcome = slot.run(std::move(attempt));
        });
        return outcome;
    });
}

}  // namespace gavel::pipeline
