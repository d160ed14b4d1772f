// Questions to the coach, their answers, and announcements.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "judge/model/time.hpp"

namespace gavel::contest {

enum class ClarificationId : std::int64_t {};

struct Clarification {
    ClarificationId id{};
    std::string problem;   // The local problem's id; empty for a general one.
    std::string asker;     // A user's name; empty for an announcement.
    std::string question;  // Empty for an announcement.
    Time asked_at;
    std::string answer;  // Or the announcement's text.
    std::optional<Time> answered_at;
    bool is_public = false;          // Everyone who can see the contest reads the question and the answer.
    std::string asker_display_name;  // Set where `asker` is.

    [[nodiscard]] bool is_announcement() const { return question.empty(); }
};

}  // namespace gavel::contest
