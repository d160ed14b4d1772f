// Compiles programs in the sandbox, once: what comes of it is cached, errors included.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/verdict.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/pipeline/compile/executable.hpp"
#include "judge/pipeline/compile/headers.hpp"
#include "judge/pipeline/compile/recording_tools.hpp"
#include "judge/pipeline/compile/sources.hpp"
#include "judge/pipeline/environment.hpp"
#include "sandbox/slot.hpp"
#include "support/message.hpp"

namespace gavel::pipeline {

// The key in Language::flags for a build that reports undefined behaviour.
inline constexpr const char* sanitize_profile = "sanitize";

struct BuildOptions {
    std::string profile = "judge";  // Picks the language's flags; see Language::flags.
    bool tool = false;              // A package's tool gets wider limits, and is too rare to earn a precompiled header.
    Recorded recorded = Recorded::nothing;
    std::vector<std::string> recorded_files;
};

struct Build {
    // compile_error, or judge_error when no installed language fits the program.
    Verdict verdict = Verdict::accepted;
    std::string language;                  // The one that compiled it, or whose errors these are.
    std::string log;                       // The compiler's own words.
    Message notes;                         // What the judge adds to them.
    std::optional<Executable> executable;  // Present when accepted.

    [[nodiscard]] Message log_and_notes() const { return joined({as_message(log), notes}); }
};

class Compiler {
public:
    Compiler(const Environment& environment, const Cache& cache, sandbox::Slot& slot, HeaderQueue& header_queue);

    [[nodiscard]] Build compile(const Sources& sources, const BuildOptions& options = {});

    // The headers that languages.toml lists, the most useful first.
    [[nodiscard]] std::vector<HeaderRecipe> listed_headers() const;
    [[nodiscard]] Headers& headers() { return headers_; }

private:
    struct Job;
    struct Try;

    [[nodiscard]] std::optional<Cache::Entry> prepared_for(const Job& job, const config::Language& language);
    [[nodiscard]] Try try_in_turn(const Job& job, const std::filesystem::path& folder);
    [[nodiscard]] Try try_language(const Job& job, const config::Language& language,
                                   const std::filesystem::path& folder);
    [[nodiscard]] Try run_compiler(const Job& job, const config::Language& language,
                                   const std::filesystem::path& folder, const config::Words& flags,
                                   const std::optional<PrecompiledHeader>& header);

    const Environment& environment_;
    const Cache& cache_;
    sandbox::Slot& slot_;
    Headers headers_;
};

}  // namespace gavel::pipeline
