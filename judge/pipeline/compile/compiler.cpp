#include "judge/pipeline/compile/compiler.hpp"

#include <boost/algorithm/string/erase.hpp>
#include <fmt/format.h>

#include <algorithm>

#include "judge/model/json.hpp"
#include "judge/pipeline/command.hpp"
#include "judge/pipeline/compile/includes.hpp"
#include "judge/pipeline/compile/preparation.hpp"
#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/runner.hpp"
#include "support/size_text.hpp"

namespace gavel::pipeline {

struct Compiler::Job {
    const Sources& sources;
    const BuildOptions& options;
    std::vector<const config::Language*> candidates;
    config::Words paths;  // Of the files to compile, in the sandbox.
    std::optional<RecordingTools> recording;
};

struct Compiler::Try {
    std::string language;
    std::string log;
    std::vector<Message> notes;
    bool compiled = false;
    bool hit_limit = false;  // Then another standard would only hit it again, and a later try might not.
};

namespace {

constexpr ByteSize kept_log = kib(32);

std::vector<const config::Language*> candidates_for(const config::Language& language, const Environment& environment) {
    std::vector<const config::Language*> candidates;
    candidates.reserve(language.tries.size());
    for (const std::string& id : language.tries) {
        candidates.push_back(config::find_language(environment.languages, id));
    }
    return candidates.empty() ? std::vector{&language} : candidates;
}

config::Words flags_for(const config::Language& language, const BuildOptions& options) {
    const auto found = language.flags.find(options.profile);
    return found == language.flags.end() ? config::Words{} : found->second;
}

Hash build_key(const Sources& sources, const std::vector<const config::Language*>& candidates,
               const BuildOptions& options) {
    std::vector<std::string> parts{"program", key_of_files(sources.files).hex, sources.entry_point};
    if (sources.rules != problems::BuildRules{}) {
        parts.insert(parts.end(), {key_of(sources.rules.macros).hex, key_of(sources.rules.resources).hex});
    }
    parts.insert(parts.end(), sources.link_flags.begin(), sources.link_flags.end());
    if (sources.has_own_names) {
        parts.push_back(key_of(sources.uncompiled).hex);
    }
    for (const config::Language* language : candidates) {
        parts.insert(parts.end(), {language->id, language->standard, language->product, toolchain_version(*language),
                                   key_of(language->compile).hex, key_of(flags_for(*language, options)).hex,
                                   key_of(language->environment).hex, key_of_files(language->files).hex});
        parts.insert(parts.end(), language->by_products.begin(), language->by_products.end());
        if (!language->prepare.command.empty()) {
            parts.push_back(preparation_key(*language).hex);
        }
    }
    return key_of(parts);
}

bool mentions_any(const std::string& log, const std::vector<std::string>& messages) {
    return std::ranges::any_of(messages, [&](const auto& message) { return log.find(message) != std::string::npos; });
}

sandbox::Limits compile_limits(const Environment& environment, const BuildOptions& options) {
    const auto time = environment.compile_time * (options.tool ? 4 : 1);
    return {.cpu_time = time,
            .wall_time = 2 * time,
            .memory = {environment.compile_memory.bytes * (options.tool ? 2 : 1)},
            .output = mib(16),
            .scratch = mib(256),
            .processes = 128};
}

// Empty when the sandbox did not stop the compiler.
Message limit_reached(const sandbox::Outcome& outcome, const sandbox::Limits& limits) {
    const auto seconds = [](std::chrono::duration<double> time) { return time.count(); };
    switch (outcome.ending) {
        case sandbox::Ending::cpu_limit:
            return say("time limit of {0} s", seconds(limits.cpu_time));
        case sandbox::Ending::wall_limit:
            return say("wall time limit of {0} s", seconds(limits.wall_time));
        case sandbox::Ending::memory_limit:
            return say("memory limit of {0}", size_text(limits.memory));
        case sandbox::Ending::output_limit:
            return say("output limit of {0}", size_text(limits.output));
        default:
            break;
    }
    for (const char* message : {"No space left on device", "File size limit exceeded", "File too large"}) {
        if (outcome.exit_code != 0 && outcome.errors.find(message) != std::string::npos) {
            return say("file size limit of {0}", size_text(limits.scratch));
        }
    }
    return {};
}

std::string log_of(const Captured& run) {
    std::string log = run.output.text + run.outcome.errors;
    boost::erase_all(log, fmt::format("{}/", program_directory));
    return log;
}

}  // namespace

Compiler::Compiler(const Environment& environment, const Cache& cache, sandbox::Slot& slot, HeaderQueue& header_queue)
    : environment_{environment}, cache_{cache}, slot_{slot}, headers_{environment, cache, slot, header_queue} {}

Build Compiler::compile(const Sources& sources, const BuildOptions& options) {
    const config::Language* language = language_of(sources, environment_.languages);
    if (language == nullptr) {
        return {Verdict::judge_error, sources.language, "", say("the program is in no language that this judge knows")};
    }
    if (!language->installed) {
        return {Verdict::judge_error, language->id, "",
                say("{0} is not installed: apt install {1}", language->name, language->package)};
    }
    const Job job{sources, options, candidates_for(*language, environment_), source_paths(sources, *language),
                  recording_tools(*language, options.recorded, options.recorded_files, cache_, slot_)};
    Hash key = build_key(sources, job.candidates, options);
    if (job.recording && !job.recording->flags.empty()) {
        key = key_of({key.hex, key_of(job.recording->flags).hex, preparation_key(*job.recording->maker).hex});
    }

    Try last;
    auto entry = cache_.find_or_make(key, [&](const auto& draft) {
        last = try_in_turn(job, draft / program_mount);
        write_file(draft / "log", last.log);
        if (!last.notes.empty()) {
            write_file(draft / "notes", encode(last.notes));
        }
        write_file(draft / "language", last.compiled ? last.language : "");
        return !last.hit_limit;
    });
    if (entry && std::filesystem::exists(entry->path / "notes")) {
        last.notes = decode<std::vector<Message>>(read_file(entry->path / "notes"));
    }
    Build build{Verdict::compile_error, job.candidates.front()->id, entry ? read_file(entry->path / "log") : last.log,
                joined(last.notes)};
    const auto used = std::ranges::find(job.candidates, entry ? read_file(entry->path / "language") : "",
                                        [](const config::Language* candidate) { return candidate->id; });
    if (used != job.candidates.end()) {
        build.verdict = Verdict::accepted;
        build.language = (*used)->id;
        build.executable.emplace(std::move(*entry), **used, sources, prepared_for(job, **used));
        if (job.recording) {
            build.executable->launcher = job.recording->launcher;
        }
    }
    return build;
}

std::optional<Cache::Entry> Compiler::prepared_for(const Job& job, const config::Language& language) {
    return prepared_files(job.recording ? *job.recording->maker : language, cache_, slot_);
}

Compiler::Try Compiler::try_in_turn(const Job& job, const std::filesystem::path& folder) {
    std::filesystem::create_directory(folder);
    lay_out(job.sources.files, folder);
    Try first = try_language(job, *job.candidates.front(), folder);
    for (std::size_t i = 1; i < job.candidates.size() && !first.compiled && !first.hit_limit; ++i) {
        Try next = try_language(job, *job.candidates[i], folder);
        if (next.compiled) {
            return next;
        }
        if (next.hit_limit) {
            first.notes.push_back(say("\nAs {0}:\n{1}{2}", job.candidates[i]->name, next.log, joined(next.notes)));
            first.hit_limit = true;
        }
    }
    return first;
}

Compiler::Try Compiler::try_language(const Job& job, const config::Language& language,
                                     const std::filesystem::path& folder) {
    lay_out(language.files, folder);
    if (language.compile.empty()) {
        return {.language = language.id, .compiled = true};
    }
    config::Words flags = flags_for(language, job.options);
    std::optional<PrecompiledHeader> header;
    // Among several files, one could stand in for a system header.
    if (const auto source = lone_source(job.sources); source && !language.precompile.command.empty()) {
        const HeaderRecipe recipe{&language, flags, leading_includes(*source)};
        header = headers_.find(recipe);
        if (!job.options.tool) {
            headers_.want(recipe);
        }
    }
    // The standard headers do not look at these, so one precompiled header serves with or without them.
    std::ranges::copy(macro_flags(job.sources, language), std::back_inserter(flags));
    if (job.recording) {
        std::ranges::copy(job.recording->flags, std::back_inserter(flags));
    }
    std::ranges::copy(job.sources.link_flags, std::back_inserter(flags));
    std::ranges::copy(header_flags(job.sources, language), std::back_inserter(flags));
    if (&language != job.candidates.front()) {
        flags.insert(flags.end(), language.fallback_flags.begin(), language.fallback_flags.end());
    }
    Try result = run_compiler(job, language, folder, flags, header);
    if (header && !result.compiled && mentions_any(result.log, language.precompile.conflict_messages)) {
        result = run_compiler(job, language, folder, flags, std::nullopt);
    }
    return result;
}

Compiler::Try Compiler::run_compiler(const Job& job, const config::Language& language,
                                     const std::filesystem::path& folder, const config::Words& flags,
                                     const std::optional<PrecompiledHeader>& header) {
    const TemporaryDirectory fresh = cache_.workspace();
    sandbox::Request request{
        .command = expand(language.compile, {{"directory", {program_directory}},
                                             {"prepared", {prepared_directory}},
                                             {"sources", job.paths},
                                             {"main", {job.paths.empty() ? "" : job.paths.front()}},
                                             {"product", {language.product}},
                                             {"standard", {language.standard}},
                                             {"flags", flags},
                                             {"precompiled", header ? header->flags : config::Words{}}}),
        .environment = language.environment,
        .limits = compile_limits(environment_, job.options),
        .mounts = {{folder, program_mount}},
        .products = {{language.product, fresh.path() / language.product}},
        .kept_errors = kept_log};
    for (const std::string& name : language.by_products) {
        request.products.push_back({name, fresh.path() / name});
    }
    if (header) {
        request.mounts.push_back(header->mount);
    }
    const auto prepared = prepared_for(job, language);
    if (prepared) {
        request.mounts.push_back({prepared->path / prepared_mount, prepared_mount});
    }
    const Captured run = capture(slot_, request, kept_log);

    Try result{language.id, log_of(run), {}, run.succeeded() && std::filesystem::exists(request.products.front().host)};
    if (run.output.is_cut() || run.outcome.errors_cut) {
        result.notes.push_back(say("\n[The rest of the compiler's messages was cut.]\n"));
    }
    if (result.compiled) {
        for (const auto& made : std::filesystem::directory_iterator{fresh.path()}) {
            std::filesystem::rename(made, folder / made.path().filename());
        }
        return result;
    }
    if (const Message limit = limit_reached(run.outcome, request.limits); !limit.empty()) {
        result.notes.push_back(say("[The compiler reached its {0}.]\n", limit));
        result.hit_limit = true;
    } else if (run.succeeded()) {
        result.notes.push_back(say("[The compiler left no program.]\n"));
    } else if (run.outcome.ending == sandbox::Ending::signalled) {
        result.notes.push_back(say("[The compiler failed: {0}.]\n", finding_of(run.outcome, language).detail));
        result.hit_limit = true;
    } else {
        result.hit_limit = mentions_any(result.log, language.limit_messages);
    }
    return result;
}

// Most sources compile under the first standard that is tried, so its headers come first, and again in its own turn.
std::vector<HeaderRecipe> Compiler::listed_headers() const {
    std::vector<HeaderRecipe> recipes;
    for (const config::Language& language : environment_.languages) {
        const config::Language& first = *candidates_for(language, environment_).front();
        const auto& names = first.precompile.headers;
        if (!first.installed || names.empty()) {
            continue;
        }
        for (const std::string& name : names) {
            recipes.push_back({&first, flags_for(first, {}), includes_in(name)});
        }
        // Explanations build with sanitizers.
        if (&first != &language && first.flags.contains(sanitize_profile)) {
            recipes.push_back({&first, flags_for(first, {.profile = sanitize_profile}), includes_in(names.front())});
        }
    }
    return recipes;
}

}  // namespace gavel::pipeline
