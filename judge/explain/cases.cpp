#include "judge/explain/cases.hpp"

#include <algorithm>

namespace gavel::explain {
namespace {

// An input, cut into its cases and the lines around them.
struct Framed {
    std::string_view count;
    std::string_view cases;
    std::string_view sentinel;
    std::string_view answer;
};

Framed framed(const Solved& solved, bool counted, bool ended) {
    const std::string_view text = solved.input;
    const std::size_t begin = counted ? text.find('\n') + 1 : 0;
    const std::size_t end = std::max(begin, ended ? text.substr(0, text.size() - 1).rfind('\n') + 1 : text.size());
    return {text.substr(0, begin), text.substr(begin, end - begin), text.substr(end), solved.answer};
}

bool is_joined(std::string_view whole, std::string_view first, std::string_view second) {
    return !first.empty() && !second.empty() && whole.starts_with(first) && whole.substr(first.size()) == second;
}

// The items of one list can look like cases too, as in sorting, but their answers do not change places with them.
bool are_independent(Oracle& oracle, const Framed& frame, const Framed& one, const Framed& other) {
    const auto answers_in_turn = [&](const Framed& first, const Framed& second) {
        const auto both =
            oracle.answered(fmt::format("{}{}{}{}", frame.count, first.cases, second.cases, frame.sentinel));
        return both && is_joined(read_file(both->answer), first.answer, second.answer);
    };
    return answers_in_turn(one, other) && answers_in_turn(other, one);
}

bool is_two_of(Oracle& oracle, const Framed& whole, const std::vector<Framed>& passed) {
    for (const Framed& first : passed) {
        const auto second = std::ranges::find_if(passed, [&](const Framed& candidate) {
            return is_joined(whole.cases, first.cases, candidate.cases) &&
                   is_joined(whole.answer, first.answer, candidate.answer);
        });
        if (second == passed.end()) {
            continue;
        }
        // Two cases with one answer show nothing by changing places.
        const auto unlike = std::ranges::find_if(passed, [&](const Framed& candidate) {
            return candidate.count == first.count && candidate.answer != first.answer && !candidate.answer.empty();
        });
        return are_independent(oracle, whole, first,
                               second->answer == first.answer && unlike != passed.end() ? *unlike : *second);
    }
    return false;
}

}  // namespace

int count_parts(std::string_view whole, const std::vector<std::string>& parts) {
    std::vector<int> most(whole.size() + 1, -1);
    most.front() = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        for (const std::string& part : parts) {
            if (most[at] >= 0 && !part.empty() && whole.substr(at).starts_with(part)) {
                most[at + part.size()] = std::max(most[at + part.size()], most[at] + 1);
            }
        }
    }
    return std::max(most.back(), 1);
}

bool is_two_passed_cases(Oracle& oracle, const Solved& whole, const std::vector<Solved>& passed) {
    for (const auto& [counted, ended] : {std::pair{true, false}, {false, true}, {false, false}}) {
        std::vector<Framed> parts;
        parts.reserve(passed.size());
        for (const Solved& solved : passed) {
            parts.push_back(framed(solved, counted, ended));
        }
        if (is_two_of(oracle, framed(whole, counted, ended), parts)) {
            return true;
        }
    }
    return false;
}

}  // namespace gavel::explain
