// Runs a program. What it means to meet text is left to a subclass, which reads it or writes it.
#pragma once

#include <span>

#include "problems/grammar/language/program.hpp"
#include "problems/grammar/language/variables.hpp"

namespace gavel::problems::grammar {

// A broken rule makes a function return false. A mistake in the program, or too much work, throws Refused.
class Machine {
public:
    Machine(const Program& program, Budget& budget) : program_{program}, budget_{budget}, variables_{program} {}
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    virtual ~Machine() = default;

protected:
    // SPACE, NEWLINE, EOF, STRING, INT, FLOAT or REGEX.
    virtual bool meet_text(const Command& command) = 0;
    virtual bool run_loop(const Command& loop) = 0;
    virtual bool check(const Command& assertion) { return holds(assertion.arguments[0]); }
    virtual bool at_end() = 0;
    virtual bool next_is(const std::string& characters) = 0;

    bool run(std::span<const Command> commands);
    Value evaluate(const Expression& expression);
    bool holds(const Expression& test);
    // The first token that the expression's value comes from.
    TokenId origin_of(const Expression& expression);
    // Gives the command's target, if it has one, a value.
    void assign(const Command& command, Value value, TokenId origin = no_token);
    std::int64_t rounds_of(const Command& repeat);
    // Valid until the next call.
    const Pattern& pattern_of(const Command& regex);

    const Program& program_;
    Budget& budget_;
    Variables variables_;
    std::size_t line_ = 1;  // Of the command that ran last.

private:
    bool run_one(const Command& command);
    Variables::Index index_of(const Expression& variable);
    bool compare(const Expression& comparison);

    Pattern calculated_pattern_;
};

}  // namespace gavel::problems::grammar
