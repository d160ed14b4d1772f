// Arguments that several commands take.
#pragma once

#include <filesystem>
#include <string>

#include "judge/cli/command.hpp"
#include "judge/service/classes/classes.hpp"
#include "judge/service/contests/editing.hpp"
#include "judge/service/problems/ownership.hpp"

namespace gavel::cli {

inline const Parameter problem_parameter{"PROBLEM", Parameter::Kind::required, "The problem's id"};
inline const Parameter language_parameter{"--language", Parameter::Kind::optional,
                                          "The language (default: by the file's extension)", "ID"};
inline const Parameter slots_parameter{"--slots", Parameter::Kind::optional,
                                       "How many programs run at once (default: the number of cores)", "N"};

inline const Parameter csv_parameter{"--csv", Parameter::Kind::flag, "Print CSV for a spreadsheet"};

[[nodiscard]] service::EditableProblem problem_argument(Invocation& call);
[[nodiscard]] service::TaughtClass class_argument(Invocation& call, std::string_view parameter);
[[nodiscard]] service::EditableContest contest_argument(Invocation& call);

// Whether the first of two opposite flags is given; empty for neither. Both throw Refused for a contradiction.
[[nodiscard]] std::optional<bool> either_flag(const Invocation& call, std::string_view yes, std::string_view no);
[[nodiscard]] bool wants_csv(const Invocation& call);

// Saves the file that `argument` names, which may be a pipe or "-" for stdin, as `copy`, and returns that.
// Throws Refused past the limit.
[[nodiscard]] std::filesystem::path file_argument(const std::string& argument, const std::filesystem::path& copy,
                                                  ByteSize limit);

// The same, held in memory.
[[nodiscard]] std::string file_bytes(const std::string& argument, ByteSize limit);

}  // namespace gavel::cli
