// Identifiers, each a type of its own so that they cannot be mixed up.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

namespace gavel {

enum class UserId : std::int64_t {};
enum class TokenId : std::int64_t {};
enum class SubmissionId : std::int64_t {};
enum class JudgingId : std::int64_t {};
enum class RejudgeId : std::int64_t {};
enum class TeamNumber : std::int64_t {};      // Unlike its id, no later team has it.
enum class RevisionNumber : std::int64_t {};  // Within one problem, from 1.

template <typename Id>
    requires std::is_enum_v<Id>
[[nodiscard]] constexpr std::int64_t number(Id id) {
    return static_cast<std::int64_t>(id);
}

// Short names that people choose and that appear in addresses.
using ProblemId = std::string;
using ContestId = std::string;
using TeamId = std::string;

}  // namespace gavel
