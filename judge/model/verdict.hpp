// What the judge decided about a submission or one of its tests.
#pragma once

#include <boost/describe/enum.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace gavel {

BOOST_DEFINE_ENUM_CLASS(Verdict, accepted, wrong_answer, time_limit, memory_limit, output_limit, runtime_error,
                        compile_error, judge_error)

inline constexpr std::array<std::string_view, 8> verdict_codes{"AC", "WA", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};

[[nodiscard]] constexpr std::string_view code_of(Verdict verdict) {
    return verdict_codes.at(static_cast<std::size_t>(verdict));
}

[[nodiscard]] constexpr std::optional<Verdict> verdict_from(std::string_view code) {
    for (std::size_t i = 0; i < verdict_codes.size(); ++i) {
        if (verdict_codes.at(i) == code) {
            return static_cast<Verdict>(i);
        }
    }
    return std::nullopt;
}

}  // namespace gavel
