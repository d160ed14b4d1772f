#include "problems/grammar/language/program.hpp"

namespace gavel::problems::grammar {

Value calculate(Expression::Op op, const Value& a, const Value& b, Budget& budget) {
    using enum Expression::Op;
    const Value result = op == add         ? a + b
                         : op == subtract  ? a - b
                         : op == multiply  ? a * b
                         : op == divide    ? a / b
                         : op == remainder ? a % b
                                           : a.to_the(b);
    budget.spend(a.weight() + b.weight() + result.weight() + (op == power ? 32 : 0));
    return result;
}

std::vector<const Expression*> conjuncts(const Expression& test) {
    if (test.op != Expression::Op::both) {
        return {&test};
    }
    auto all = conjuncts(test.operands[0]);
    const auto more = conjuncts(test.operands[1]);
    all.insert(all.end(), more.begin(), more.end());
    return all;
}

Expression::Op mirrored(Expression::Op comparison) {
    using enum Expression::Op;
    switch (comparison) {
        case less:
            return greater;
        case at_most:
            return at_least;
        case at_least:
            return at_most;
        case greater:
            return less;
        default:
            return comparison;
    }
}

}  // namespace gavel::problems::grammar
