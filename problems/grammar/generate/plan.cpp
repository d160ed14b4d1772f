#include "problems/grammar/generate/plan.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <span>

namespace gavel::problems::grammar {
namespace {

using Op = Expression::Op;
using Kind = Command::Kind;
using Block = std::span<const Command>;
using VariableSet = std::set<VariableId>;

// Keeps the planning of a long program linear.
constexpr std::size_t commands_looked_ahead = 48;

void each_command(Block block, const std::function<void(const Command&)>& visit, bool enter_loops = true) {
    for (const Command& command : block) {
        visit(command);
        if (enter_loops || !command.is_loop()) {
            each_command(command.separator, visit, enter_loops);
            each_command(command.body, visit, enter_loops);
            each_command(command.otherwise, visit, enter_loops);
        }
    }
}

void add_assigned(const Command& command, VariableSet& assigned) {
    if (command.target) {
        assigned.insert(command.target->variable);
    }
    if (command.kind == Kind::set || command.kind == Kind::unset) {
        for (std::size_t i = 0; i < command.arguments.size(); i += command.kind == Kind::set ? 2 : 1) {
            assigned.insert(command.arguments[i].variable);
        }
    }
}

void add_used(const Expression& expression, VariableSet& used) {
    if (expression.op == Op::variable) {
        used.insert(expression.variable);
    }
    for (const Expression& operand : expression.operands) {
        add_used(operand, used);
    }
}

bool uses(const Expression& expression, const VariableSet& variables) {
    return expression.contains(
        [&](const Expression& part) { return part.op == Op::variable && variables.contains(part.variable); });
}

bool peeks(const Expression& test) {
    return test.contains([](const Expression& part) { return part.op == Op::at_end || part.op == Op::next_is; });
}

// Gathers the demands on one command's target from the commands that follow it.
struct Lookahead {
    const Expression& target;
    Plan& plan;
    VariableSet changed;   // Since the command, so unknown when it runs.
    VariableSet carriers;  // Take the target's value to the next round.
    std::vector<Plan::Guard> guards;
    std::size_t looked = 0;

    [[nodiscard]] bool is_known(const Expression& expression) const {
        return !uses(expression, changed) && !peeks(expression) &&
               !expression.contains([&](const Expression& part) { return part == target; });
    }

    void scan(Block block) {
        for (auto command = block.begin(); command != block.end() && ++looked < commands_looked_ahead; ++command) {
            if (command->kind == Kind::assertion) {
                std::ranges::for_each(conjuncts(command->arguments[0]), [&](const auto* test) { note(*test); });
            } else if (command->kind == Kind::branch && is_known(command->arguments[0])) {
                guards.push_back({&command->arguments[0], true});
                scan(command->body);
                guards.back().holds = false;
                scan(command->otherwise);
                guards.pop_back();
            } else {
                each_command({&*command, 1}, [&](const Command& inner) { add_assigned(inner, changed); });
            }
            for (std::size_t i = 0; command->kind == Kind::set && i < command->arguments.size(); i += 2) {
                if (uses(command->arguments[i + 1], {target.variable})) {
                    carriers.insert(command->arguments[i].variable);
                }
            }
        }
    }

    void note(const Expression& test) {
        if (changed.contains(target.variable)) {
            return;
        }
        if (test.op == Op::in_array && test.operands[0] == target) {
            plan.drawn_from = test.operands[1].variable;
        }
        for (std::size_t side = 0; test.is_comparison() && side < 2; ++side) {
            const Expression &subject = test.operands[side], &bound = test.operands[1 - side];
            const bool of_length = subject.op == Op::length;
            if ((of_length ? subject.operands[0] : subject) == target && is_known(bound)) {
                plan.demands.push_back({guards, of_length, side == 0 ? test.op : mirrored(test.op), &bound});
            }
        }
    }
};

class Planner {
public:
    explicit Planner(const Program& program) : plans_(program.commands), landmarks_(program.variables.size()) {
        survey(program.body, 0);
        for (int step = 0; step < 3; ++step) {
            each_command(program.body, [&](const Command& command) { spread_sizes(command); });
        }
        each_command(program.body, [&](const Command& command) { plan_loop(command); });
        plan_block(program.body);
    }

    std::vector<Plan> plans() && { return std::move(plans_); }

private:
    // Calls `found` with each variable and the literal that the test compares it with.
    static void each_comparison(const Expression& test,
                                const std::function<void(const Expression&, Op, const Value&)>& found) {
        if (test.is_comparison() && test.operands[0].op == Op::variable && test.operands[1].op == Op::literal) {
            found(test.operands[0], test.op, test.operands[1].value);
        }
        for (const Expression& operand : test.operands) {
            each_comparison(operand, found);
        }
    }

    void survey(Block block, std::size_t depth) {
        for (const Command& command : block) {
            if (command.kind == Kind::repeat) {
                add_used(command.arguments[0], sizes_);
            } else if (command.kind == Kind::assertion) {
                std::ranges::for_each(conjuncts(command.arguments[0]), [&](const auto* test) { survey(*test, depth); });
            } else if (command.kind == Kind::branch || command.kind == Kind::loop) {
                each_comparison(command.arguments[0], [&](const Expression& variable, Op op, const Value& literal) {
                    auto& known = landmarks_[variable.variable];
                    if ((op == Op::equal || op == Op::unequal) && known.size() < commands_looked_ahead) {
                        known.push_back(literal);
                    }
                });
            }
            survey(command.body, depth + command.is_loop());
            survey(command.otherwise, depth);
        }
    }

    void survey(const Expression& asserted, std::size_t depth) {
        const auto& sides = asserted.operands;
        if (asserted.op == Op::unique) {
            unique_.push_back(&asserted);
        } else if (asserted.op == Op::equal && sides[0].op == Op::length) {
            add_used(sides[1], sizes_);
        } else if ((asserted.op == Op::equal || asserted.op == Op::at_least || asserted.op == Op::at_most) &&
                   sides[0].op == Op::variable && sides[0].operands.empty() && sides[1].op == Op::literal &&
                   sides[1].value.small()) {
            counts_.push_back({{}, sides[0].variable, *sides[1].value.small(), asserted.op != Op::at_least, depth});
        }
    }

    void spread_sizes(const Command& command) {
        for (std::size_t i = 0; command.kind == Kind::set && i < command.arguments.size(); i += 2) {
            if (sizes_.contains(command.arguments[i].variable)) {
                add_used(command.arguments[i + 1], sizes_);
            }
        }
    }

    void plan_loop(const Command& loop) {
        if (!loop.is_loop()) {
            return;
        }
        Plan& plan = plans_[loop.id];
        bool has_sizes = false;
        each_command({&loop, 1}, [&](const Command& inner) {
            plan.writes = plan.writes || inner.kind <= Kind::regex;
            has_sizes = has_sizes || (inner.reads_value() && inner.target && sizes_.contains(inner.target->variable));
        });
        plan.peeks = peeks(loop.arguments[0]);
        plan.role = has_sizes ? Plan::Role::cases : Plan::Role::size;
        if (has_sizes && loop.kind == Kind::repeat) {
            add_used(loop.arguments[0], cases_);
        }
        VariableSet filled;
        each_command(
            loop.body,
            [&](const Command& inner) {
                if (inner.kind != Kind::unset) {
                    add_assigned(inner, filled);
                }
            },
            false);
        std::ranges::copy_if(unique_, std::back_inserter(plan.unique), [&](const Expression* test) {
            return std::ranges::all_of(test->operands,
                                       [&](const auto& array) { return filled.contains(array.variable); });
        });
    }

    void plan_block(Block block) {
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (block[i].target) {
                plan_value(block[i], block.subspan(i + 1));
            }
            plan_block(block[i].body);
            plan_block(block[i].otherwise);
        }
    }

    void plan_value(const Command& command, Block after) {
        Plan& plan = plans_[command.id];
        const VariableId variable = command.target->variable;
        Lookahead lookahead{.target = *command.target, .plan = plan, .carriers = {variable}};
        lookahead.scan(after);
        if (command.is_loop()) {
            return;
        }
        plan.role = cases_.contains(variable)   ? Plan::Role::cases
                    : sizes_.contains(variable) ? Plan::Role::size
                                                : Plan::Role::value;
        plan.landmarks = landmarks_[variable];
        const auto note_trend = [&](const Expression& bound, Op op) {
            if (op != Op::equal && op != Op::unequal && uses(bound, lookahead.carriers)) {
                const bool remainder = bound.op == Op::subtract && uses(bound.operands[1], lookahead.carriers);
                plan.trend = op >= Op::at_least ? Plan::Trend::rising
                             : remainder        ? Plan::Trend::sharing
                                                : Plan::Trend::falling;
            }
        };
        if (command.kind != Kind::regex) {
            note_trend(command.arguments[0], Op::at_least);
            note_trend(command.arguments[1], Op::at_most);
        }
        for (const Plan::Demand& demand : plan.demands) {
            note_trend(*demand.bound, demand.op);
        }
        for (const Command& next : after.first(std::min(after.size(), commands_looked_ahead))) {
            plan_quota(plan, *command.target, next);
        }
    }

    // From IF(target == wanted) SET(counter = ...) END.
    void plan_quota(Plan& plan, const Expression& target, const Command& branch) const {
        if (branch.kind != Kind::branch || branch.body.size() != 1 || branch.body[0].kind != Kind::set) {
            return;
        }
        const Expression& test = branch.arguments[0];
        const auto count = std::ranges::find(counts_, branch.body[0].arguments[0].variable, &Plan::Quota::counter);
        if (count != counts_.end() && test.op == Op::equal && test.operands[0] == target &&
            test.operands[1].op == Op::literal) {
            Plan::Quota& quota = plan.quotas.emplace_back(*count);
            quota.wanted = test.operands[1].value;
            quota.exact = quota.exact && branch.body[0].arguments[1].op != Op::literal;
        }
    }

    std::vector<Plan> plans_;
    std::vector<std::vector<Value>> landmarks_;
    VariableSet sizes_, cases_;
    std::vector<const Expression*> unique_;
    std::vector<Plan::Quota> counts_;
};

}  // namespace

std::vector<Plan> plan_generation(const Program& program) {
    return Planner{program}.plans();
}

}  // namespace gavel::problems::grammar
