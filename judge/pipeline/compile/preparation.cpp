#include "judge/pipeline/compile/preparation.hpp"

#include <fmt/core.h>

#include "judge/pipeline/command.hpp"
#include "judge/pipeline/compile/executable.hpp"
#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/runner.hpp"

namespace gavel::pipeline {

Hash preparation_key(const config::Language& language) {
    const config::Preparation& prepare = language.prepare;
    return key_of({"prepared", toolchain_version(language), key_of(prepare.command).hex, key_of(prepare.products).hex,
                   key_of_files(prepare.files).hex, key_of(language.environment).hex});
}

std::optional<Cache::Entry> prepared_files(const config::Language& language, const Cache& cache, sandbox::Slot& slot) {
    const config::Preparation& prepare = language.prepare;
    if (prepare.command.empty()) {
        return std::nullopt;
    }
    return cache.find_or_make(preparation_key(language), [&](const std::filesystem::path& draft) {
        std::filesystem::create_directory(draft / program_mount);
        std::filesystem::create_directory(draft / prepared_mount);
        lay_out(prepare.files, draft / program_mount);
        sandbox::Request request{.command = expand(prepare.command, {{"directory", {program_directory}}}),
                                 .environment = language.environment,
                                 .limits = tool_limits,
                                 .mounts = {{draft / program_mount, program_mount}}};
        for (const std::string& name : prepare.products) {
            request.products.push_back({name, draft / prepared_mount / name});
        }
        const std::string who = fmt::format("preparing {}", language.name);
        if (const Captured run = capture(slot, request); !run.succeeded()) {
            throw PreparationFailed{fmt::format(
                "{}\n{}", describe_failure(as_message(who), run.outcome, language).english(), brief(run.output.text))};
        }
        for (const sandbox::Product& product : request.products) {
            if (!std::filesystem::exists(product.host)) {
                throw PreparationFailed{fmt::format("{} left no file {}", who, product.name)};
            }
        }
        return true;
    });
}

}  // namespace gavel::pipeline
