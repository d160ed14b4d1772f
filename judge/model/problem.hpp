// A problem as lists show it.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "judge/model/ids.hpp"
#include "support/byte_size.hpp"

namespace gavel {

struct Problem {
    ProblemId id;
    std::string title;
    std::map<std::string, std::string> titles;  // By the language of each statement.
    std::vector<std::string> tags;
    int difficulty = 0;
    std::chrono::milliseconds time_limit{};
    ByteSize memory_limit;
    int tests = 0;
    bool hidden = false;
    RevisionNumber revision{};
};

}  // namespace gavel
