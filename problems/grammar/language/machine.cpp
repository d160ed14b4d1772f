#include "problems/grammar/language/machine.hpp"

namespace gavel::problems::grammar {

bool Machine::run(std::span<const Command> commands) {
    budget_.spend(1 + commands.size());
    for (const Command& command : commands) {
        line_ = command.line;
        if (!run_one(command)) {
            return false;
        }
    }
    return true;
}

bool Machine::run_one(const Command& command) {
    const auto& arguments = command.arguments;
    switch (command.kind) {
        case Command::Kind::assertion:
            return check(command);
        case Command::Kind::set:
            for (std::size_t i = 0; i < arguments.size(); i += 2) {
                Variables::Cell cell{evaluate(arguments[i + 1]), origin_of(arguments[i + 1])};
                variables_.set(arguments[i].variable, index_of(arguments[i]), std::move(cell));
            }
            return true;
        case Command::Kind::unset:
            for (const Expression& array : arguments) {
                variables_.unset(array.variable, budget_);
            }
            return true;
        case Command::Kind::repeat:
        case Command::Kind::loop:
            return run_loop(command);
        case Command::Kind::branch:
            return run(holds(arguments[0]) ? command.body : command.otherwise);
        default:
            return meet_text(command);
    }
}

Variables::Index Machine::index_of(const Expression& variable) {
    Variables::Index index = Variables::scalar;
    for (std::size_t i = 0; i < variable.operands.size(); ++i) {
        const Value value = evaluate(variable.operands[i]);
        if (!value.small() || *value.small() == Variables::unused) {
            throw bad_input("An index must be an integer of 64 bits.");
        }
        index[i] = *value.small();
    }
    return index;
}

Value Machine::evaluate(const Expression& expression) {
    switch (expression.op) {
        case Expression::Op::literal:
            return expression.value;
        case Expression::Op::variable:
            budget_.spend(1 + 4 * expression.operands.size());
            if (const auto* cell = variables_.find(expression.variable, index_of(expression))) {
                return cell->value;
            }
            throw bad_input("`{0}` has no value here.", program_.variables[expression.variable].name);
        case Expression::Op::length:
            return static_cast<std::int64_t>(evaluate(expression.operands[0]).text().size());
        default:
            return calculate(expression.op, evaluate(expression.operands[0]), evaluate(expression.operands[1]),
                             budget_);
    }
}

bool Machine::compare(const Expression& comparison) {
    const Value a = evaluate(comparison.operands[0]), b = evaluate(comparison.operands[1]);
    if (a.is_text() != b.is_text()) {
        throw bad_input("A string is compared with a number.");
    }
    budget_.spend(a.weight() + b.weight());
    const auto order = a <=> b;
    using enum Expression::Op;
    const auto op = comparison.op;
    return std::is_lt(order)   ? op == less || op == at_most || op == unequal
           : std::is_gt(order) ? op == greater || op == at_least || op == unequal
                               : op == equal || op == at_most || op == at_least;
}

bool Machine::holds(const Expression& test) {
    budget_.spend(1);
    const auto& operands = test.operands;
    switch (test.op) {
        case Expression::Op::both:
            return holds(operands[0]) && holds(operands[1]);
        case Expression::Op::either:
            return holds(operands[0]) || holds(operands[1]);
        case Expression::Op::negation:
            return !holds(operands[0]);
        case Expression::Op::at_end:
            return at_end();
        case Expression::Op::next_is: {
            const Value characters = evaluate(operands[0]);
            budget_.spend(characters.weight());
            return next_is(characters.text());
        }
        case Expression::Op::unique:
            return variables_.unique(operands, budget_);
        case Expression::Op::in_array: {
            const Value wanted = evaluate(operands[0]);
            budget_.spend(8 * wanted.weight());
            return variables_.holds(operands[1].variable, wanted);
        }
        default:
            return compare(test);
    }
}

TokenId Machine::origin_of(const Expression& expression) {
    if (expression.op == Expression::Op::variable) {
        const auto* cell = variables_.find(expression.variable, index_of(expression));
        return cell ? cell->origin : no_token;
    }
    for (const Expression& operand : expression.operands) {
        if (const TokenId origin = origin_of(operand); origin != no_token) {
            return origin;
        }
    }
    return no_token;
}

void Machine::assign(const Command& command, Value value, TokenId origin) {
    if (command.target) {
        variables_.set(command.target->variable, index_of(*command.target), {std::move(value), origin});
    }
}

std::int64_t Machine::rounds_of(const Command& repeat) {
    const Value count = evaluate(repeat.arguments[0]);
    if (!count.is_integer() || count < 0) {
        throw bad_input("The count of REP must be an integer that is not negative.");
    }
    return count.clamped();
}

const Pattern& Machine::pattern_of(const Command& regex) {
    if (regex.pattern) {
        return *regex.pattern;
    }
    const Value expression = evaluate(regex.arguments[0]);
    budget_.spend(64 * expression.text().size());
    calculated_pattern_ = Pattern::parse(expression.text());
    return calculated_pattern_;
}

}  // namespace gavel::problems::grammar
