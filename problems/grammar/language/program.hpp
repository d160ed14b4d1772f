// A Checktestdata program as a tree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problems/grammar/language/pattern.hpp"
#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {

using VariableId = std::size_t;

struct Expression {
    enum class Op {
        // Values. The operands of a variable are its indices.
        literal,
        variable,
        length,
        add,
        subtract,
        multiply,
        divide,
        remainder,
        power,
        // Tests.
        less,
        at_most,
        equal,
        unequal,
        at_least,
        greater,
        both,
        either,
        negation,
        at_end,
        next_is,
        unique,
        in_array,
    };
    static constexpr std::size_t most_indices = 3;

    Op op = Op::literal;
    Value value = 0;
    VariableId variable = 0;
    std::vector<Expression> operands;
    int height = 0;

    [[nodiscard]] bool is_test() const { return op >= Op::less; }
    [[nodiscard]] bool is_comparison() const { return op >= Op::less && op <= Op::greater; }
    // Whether `wanted` holds for this or any expression inside it.
    template <typename Predicate>
    [[nodiscard]] bool contains(const Predicate& wanted) const {
        bool found = wanted(*this);
        for (auto operand = operands.begin(); !found && operand != operands.end(); ++operand) {
            found = operand->contains(wanted);
        }
        return found;
    }
    friend bool operator==(const Expression&, const Expression&) = default;
};

struct Command {
    enum class Kind {
        space,
        newline,
        end_of_file,
        string,
        integer,
        real,
        regex,
        assertion,
        set,
        unset,
        repeat,
        loop,
        branch
    };
    enum class Notation { any, fixed, scientific };

    Kind kind = Kind::space;
    std::size_t id = 0;  // Below Program::commands.
    std::size_t line = 0;
    // As written, less the target. SET has each variable and then its value.
    std::vector<Expression> arguments;
    std::optional<Expression> target;  // Takes the value read, or the number of the round.
    Notation notation = Notation::any;
    std::optional<Pattern> pattern;  // Of a REGEX whose expression is a literal.
    std::vector<Command> body, otherwise, separator;
    // At most one: what a comment "# generate INT(1, 9)" puts in the place of this command for new inputs.
    std::vector<Command> narrower;

    [[nodiscard]] bool reads_value() const { return kind >= Kind::integer && kind <= Kind::regex; }
    [[nodiscard]] bool is_loop() const { return kind == Kind::repeat || kind == Kind::loop; }
    [[nodiscard]] const Command& narrowest() const { return narrower.empty() ? *this : narrower[0]; }
};

struct Program {
    struct Variable {
        std::string name;
        bool searched = false;  // By INARRAY.
    };

    std::string text;
    std::vector<Command> body;
    std::vector<Variable> variables;
    std::size_t commands = 0;
};

// Throws Refused.
[[nodiscard]] Program parse_program(std::string_view text);

// Throws Refused.
[[nodiscard]] Value calculate(Expression::Op op, const Value& a, const Value& b, Budget& budget);

// The tests that && joins.
[[nodiscard]] std::vector<const Expression*> conjuncts(const Expression& test);

// The comparison that holds when the sides change places.
[[nodiscard]] Expression::Op mirrored(Expression::Op comparison);

}  // namespace gavel::problems::grammar
