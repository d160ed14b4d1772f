#include "judge/pipeline/probes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/judging.hpp"
#include "judge/pipeline/runner.hpp"
#include "support/disk.hpp"

namespace gavel::pipeline {
namespace {

sandbox::Check probe_language(Workbench& bench, const config::Language& language, Probes probes) {
    const std::string name = "language " + language.id;
    if (!language.installed) {
        return {name, true, fmt::format("not installed, so not offered; to add it: apt install {}", language.package)};
    }
    if (language.probe.empty()) {
        return {name, true, "installed, but not tried: its entry has no probe"};
    }
    if (language.slow_probe && probes == Probes::quick) {
        return {name, true, "installed, but slow to try: gavel doctor --all does"};
    }
    std::string trouble;
    try {
        const TemporaryDirectory workspace = bench.cache().workspace();
        write_file(workspace.path() / "input", "20 22\n");
        const Sources sources = sources_of({language.id, language.probe}, bench.environment().languages);
        const Task task{.definition = {.time_limit = std::chrono::seconds{5}}};
        const RunResult run = run_sources(bench, task, sources, workspace.path() / "input");
        if (run.verdict == Verdict::accepted && brief(run.output) == "42") {
            return {name, true, language.name + " compiles and runs"};
        }
        trouble = run.verdict == Verdict::accepted
                      ? fmt::format("it printed \"{}\" for 20 + 22", brief(run.output))
                      : brief(fmt::format("{} {}\n{}{}{}", code_of(run.verdict), run.detail.english(),
                                          run.compile_log.english(), run.errors, run.output));
    } catch (const std::exception& error) {
        if (is_disk_full(error)) {
            throw;
        }
        trouble = error.what();
    }
    return {name, false,
            fmt::format("a small program fails: {}\nReinstall it (apt install --reinstall {}), or list the files that "
                        "it needs under 'visible' in its entry",
                        trouble, language.package)};
}

sandbox::Check probe_recorder(Workbench& bench) {
    const config::Language* language = config::find_language(bench.environment().languages, "c");
    const bool works = language != nullptr && language->installed &&
                       recording_tools(*language, Recorded::variables, {"main.c"}, bench.cache(), bench.slot());
    return {"recorder", true,
            works ? "runs of C and C++ can be recorded"
                  : "runs of C and C++ cannot be watched; to add that: apt install gcc-$(gcc -dumpversion)-plugin-dev"};
}

}  // namespace

std::vector<sandbox::Check> probe_host(Workbench& bench, Probes probes) {
    std::vector<sandbox::Check> checks = sandbox::diagnose(sandbox_setup(bench.environment()));
    if (std::ranges::all_of(checks, &sandbox::Check::ok)) {
        for (const config::Language& language : bench.environment().languages) {
            checks.push_back(probe_language(bench, language, probes));
        }
        checks.push_back(probe_recorder(bench));
    }
    return checks;
}

}  // namespace gavel::pipeline
