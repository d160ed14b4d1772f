// The loop that a stopped run was in, as its source and its recording show it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/explain/record/recording.hpp"
#include "judge/model/tokens.hpp"

namespace gavel::explain {

class Loop {
public:
    // `top` is the first line that the run kept repeating. The source must outlive this.
    Loop(std::string_view source, Syntax syntax, const SourceLine& top);

    // Otherwise the repetition comes from recursion, a `goto` or a macro.
    [[nodiscard]] bool is_found() const { return is_found_; }
    [[nodiscard]] const SourceLine& start() const { return start_; }
    // Empty where its first line has none, as with `do`.
    [[nodiscard]] std::string_view condition() const;

    // Such as `i = 0, n = 3`, if the condition has only plain variables and the recording shows that they stay so.
    [[nodiscard]] std::optional<std::string> unchanging_values(const Recording& recording) const;
    // Whether what that line reads could end it, as far as the names in both tell.
    [[nodiscard]] bool depends_on(const SourceLine& read) const;

private:
    std::string_view source_;
    std::vector<Token> tokens_;
    SourceLine start_;
    bool is_found_ = false;
    std::vector<Token> condition_;
};

}  // namespace gavel::explain
