#include "judge/pipeline/compile/recording_tools.hpp"

#include <fmt/core.h>

#include <mutex>

#include "config/built_in.hpp"
#include "judge/model/language_profile.hpp"
#include "judge/pipeline/compile/executable.hpp"
#include "judge/pipeline/compile/preparation.hpp"
#include "support/log.hpp"

namespace gavel::pipeline {
namespace {

config::Language recorder_made_by(config::Words command, std::vector<std::string> products,
                                  std::vector<std::string> toolchain) {
    constexpr std::string_view folder = "programs/recorder/";
    config::Language maker{.name = "the recorder", .toolchain = std::move(toolchain)};
    maker.prepare = {.command = std::move(command), .products = std::move(products)};
    for (const auto& [name, text] : config::built_in_files()) {
        if (name.starts_with(folder)) {
            maker.prepare.files.emplace(name.substr(folder.size()), text);
        }
    }
    return maker;
}

std::string prepared_path(std::string_view name) {
    return fmt::format("{}/{}", prepared_directory, name);
}

RecordingTools gcc_tools(Recorded recorded, const config::Words& paths) {
    static const config::Language maker =
        recorder_made_by({"sh", "{directory}/prepare.sh"}, {"plugin.so", "hooks.so"}, {"/usr/bin/g++"});
    // The program that was judged runs on after these faults, so a recording has to.
    config::Words flags{"-fsanitize-recover=signed-integer-overflow,shift,bool,enum",
                        "-fplugin=" + prepared_path("plugin.so"), "-Wl,--no-as-needed", prepared_path("hooks.so")};
    for (const std::string& path : paths) {
        flags.push_back("-fplugin-arg-plugin-file=" + path);
    }
    if (recorded == Recorded::variables) {
        flags.emplace_back("-fplugin-arg-plugin-variables");
    }
    return {.maker = &maker, .flags = std::move(flags)};
}

RecordingTools python_tools(config::Words paths) {
    static const config::Language maker = recorder_made_by({"cp", "{directory}/record.py", "."}, {"record.py"}, {});
    paths.insert(paths.begin(), prepared_path("record.py"));
    return {.maker = &maker, .launcher = std::move(paths)};
}

}  // namespace

std::optional<RecordingTools> recording_tools(const config::Language& language, Recorded recorded,
                                              const std::vector<std::string>& files, const Cache& cache,
                                              sandbox::Slot& slot) {
    const auto recorder = profile_of(language.icpc_code).recorder;
    if (recorded == Recorded::nothing || files.empty() || recorder == LanguageProfile::Recorder::none ||
        !language.prepare.command.empty()) {
        return std::nullopt;
    }
    config::Words paths;
    for (const std::string& name : files) {
        paths.push_back(fmt::format("{}/{}", program_directory, name));
    }
    try {
        RecordingTools tools =
            recorder == LanguageProfile::Recorder::gcc ? gcc_tools(recorded, paths) : python_tools(paths);
        return prepared_files(*tools.maker, cache, slot) ? std::optional{std::move(tools)} : std::nullopt;
    } catch (const PreparationFailed& error) {
        static std::once_flag said;
        std::call_once(said, [&] {
            log::warning("runs of {} cannot be recorded; is gcc's plugin-dev package installed? {}", language.name,
                         error.what());
        });
        return std::nullopt;
    }
}

}  // namespace gavel::pipeline
