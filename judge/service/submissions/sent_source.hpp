// What the files of a draft amount to: a program with its main file, or the outputs for an output-only task.
#pragma once

#include "judge/model/sent_files.hpp"
#include "judge/service/submissions/submitting.hpp"

namespace gavel::service {

inline constexpr std::size_t most_program_files = 100;

// For Draft::files.
[[nodiscard]] SourceFiles unpack_sent(const config::Settings& settings, const std::vector<SentFile>& sent);

// As find_main_file(), but past the limits of a program it throws Refused before it reads any.
[[nodiscard]] std::string main_file_in(const config::Settings& settings, const std::vector<config::Language>& languages,
                                       const SourceFiles& files, const ProblemId& problem);

// A program of one file, even from a zip, is the same as one that was pasted.
[[nodiscard]] Source program_in(const config::Settings& settings, const std::vector<config::Language>& languages,
                                const Draft& draft);
[[nodiscard]] Source outputs_in(const config::Settings& settings, const std::vector<config::Language>& languages,
                                const Task& task, const Draft& draft);

}  // namespace gavel::service
