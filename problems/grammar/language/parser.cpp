#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "problems/grammar/language/program.hpp"
#include "problems/grammar/language/scanner.hpp"
#include "support/text.hpp"

namespace gavel::problems::grammar {
namespace {

constexpr int deepest_nesting = 64;
constexpr int tallest_expression = 256;
constexpr std::size_t folding_steps = 20'000'000;

class Parser {
    using Op = Expression::Op;
    using Kind = Command::Kind;

public:
    explicit Parser(std::string_view text) : scanner_{text} {}

    Program program() && {
        try {
            advance();
            program_.body = block();
            require(ahead_.kind == Scanner::Kind::end && !program_.body.empty(), say("a command"));
            for (const auto& [variable, line] : first_use_) {
                if (!assigned_.contains(variable)) {
                    line_ = line;
                    throw bad_input("`{0}` is never given a value.", program_.variables[variable].name);
                }
            }
        } catch (const Refused& refused) {
            throw bad_input("Line {0}: {1}", line_, refused.refusal);
        }
        return std::move(program_);
    }

private:
    struct Nested {
        explicit Nested(int& counter) : depth{counter} {
            if (++depth > deepest_nesting) {
                throw too_deep();
            }
        }
        ~Nested() { --depth; }
        int& depth;
    };

    static Refused too_deep() { return bad_input("The grammar is nested too deeply."); }

    std::string advance() {
        std::string text = std::move(ahead_.text);
        line_ = ahead_.line;
        ahead_ = scanner_.next();
        return text;
    }

    [[nodiscard]] bool sees(std::string_view symbol) const {
        return ahead_.kind == Scanner::Kind::symbol && ahead_.text == symbol;
    }

    bool take(std::string_view symbol) {
        const bool seen = sees(symbol);
        if (seen) {
            advance();
        }
        return seen;
    }

    void require(bool found, const Message& wanted) {
        if (found) {
            return;
        }
        if (ahead_.kind == Scanner::Kind::end) {
            throw bad_input("Expected {0}, but the text ends.", wanted);
        }
        line_ = ahead_.line;
        throw bad_input("Expected {0}, but found `{1}`.", wanted, one_line(valid_utf8(ahead_.text.substr(0, 30))));
    }

    void expect(std::string_view symbol) { require(take(symbol), as_message(fmt::format("`{}`", symbol))); }

    std::vector<Command> block() {
        std::vector<Command> commands;
        while (ahead_.kind != Scanner::Kind::end && !sees("END") && !sees("ELSE")) {
            Command& last = commands.emplace_back(command());
            if (take(Scanner::generate_mark)) {
                last.narrower.push_back(command());
                if (last.narrower[0].kind != last.kind) {
                    throw bad_input("`# generate` must name the same command as the one before it.");
                }
            }
        }
        return commands;
    }

    Command command() {
        static const std::map<std::string_view, Kind> kinds{
            {"SPACE", Kind::space}, {"NEWLINE", Kind::newline}, {"EOF", Kind::end_of_file},  {"STRING", Kind::string},
            {"INT", Kind::integer}, {"FLOAT", Kind::real},      {"FLOATP", Kind::real},      {"REGEX", Kind::regex},
            {"SET", Kind::set},     {"UNSET", Kind::unset},     {"ASSERT", Kind::assertion}, {"REP", Kind::repeat},
            {"REPI", Kind::repeat}, {"WHILE", Kind::loop},      {"WHILEI", Kind::loop},      {"IF", Kind::branch}};
        const Nested nested{depth_};
        const auto kind = kinds.find(ahead_.text);
        require(ahead_.kind == Scanner::Kind::symbol && kind != kinds.end(), say("a command"));
        Command made{.kind = kind->second, .id = program_.commands++, .line = ahead_.line};
        advance();
        if (made.kind < Kind::string) {
            return made;
        }
        expect("(");
        arguments(made, kind->first);
        expect(")");
        if (made.kind >= Kind::repeat) {
            made.body = block();
            if (made.kind == Kind::branch && take("ELSE")) {
                made.otherwise = block();
            }
            expect("END");
        }
        return made;
    }

    void arguments(Command& made, std::string_view keyword) {
        if (made.kind == Kind::set) {
            do {
                made.arguments.push_back(target());
                expect("=");
                made.arguments.push_back(value());
            } while (take(","));
            return;
        }
        if (made.kind == Kind::unset) {
            made.arguments = names();
            return;
        }
        if (keyword == "REPI" || keyword == "WHILEI") {
            made.target = target();
            expect(",");
        }
        const bool tests = made.kind == Kind::assertion || made.kind == Kind::loop || made.kind == Kind::branch;
        made.arguments.push_back(tests ? checked(logic(), true) : value());
        const std::size_t count = keyword == "FLOATP" ? 4 : keyword == "FLOAT" || keyword == "INT" ? 2 : 1;
        while (made.arguments.size() < count) {
            expect(",");
            made.arguments.push_back(value());
        }
        if (made.kind == Kind::regex && made.arguments[0].op == Op::literal) {
            made.pattern = Pattern::parse(made.arguments[0].value.text());
        }
        if (made.is_loop() && take(",")) {
            made.separator.push_back(command());
        }
        if (made.reads_value() && take(",")) {
            made.target = target();
        }
        if (made.kind == Kind::real && take(",")) {
            made.notation = sees("FIXED") ? Command::Notation::fixed : Command::Notation::scientific;
            expect(sees("SCIENTIFIC") ? "SCIENTIFIC" : "FIXED");
        }
    }

    Expression name() {
        require(ahead_.kind == Scanner::Kind::name, say("a variable"));
        const auto [known, fresh] = ids_.try_emplace(advance(), ids_.size());
        if (fresh) {
            program_.variables.push_back({known->first});
        }
        return {.op = Op::variable, .variable = known->second};
    }

    std::vector<Expression> names() {
        std::vector<Expression> all{name()};
        while (take(",")) {
            all.push_back(name());
        }
        return all;
    }

    Expression variable() {
        Expression made = name();
        first_use_.try_emplace(made.variable, line_);
        if (take("[")) {
            do {
                adopt(made, value());
            } while (made.operands.size() < Expression::most_indices && take(","));
            expect("]");
        }
        return made;
    }

    Expression target() {
        Expression made = variable();
        assigned_.insert(made.variable);
        return made;
    }

    static void adopt(Expression& parent, Expression operand) {
        parent.height = std::max(parent.height, operand.height + 1);
        if (parent.height > tallest_expression) {
            throw too_deep();
        }
        parent.operands.push_back(std::move(operand));
    }

    // Tests and values share one syntax here, since a bracket does not tell which of them it opens.
    static Expression checked(Expression expression, bool test) {
        if (expression.is_test() != test) {
            throw test ? bad_input("A condition is needed here.") : bad_input("A value is needed here.");
        }
        return expression;
    }

    Expression joined(Op op, Expression left, Expression right) {
        Expression made{.op = op};
        if (!made.is_test() && left.op == Op::literal && right.op == Op::literal) {
            return {.value = calculate(op, left.value, right.value, budget_)};
        }
        adopt(made, checked(std::move(left), op >= Op::both));
        adopt(made, checked(std::move(right), op >= Op::both));
        return made;
    }

    Expression chain(std::initializer_list<std::pair<std::string_view, Op>> operators,
                     Expression (Parser::*operand)()) {
        Expression left = (this->*operand)();
        while (true) {
            const auto* found = std::ranges::find_if(operators, [&](const auto& entry) { return sees(entry.first); });
            if (found == operators.end()) {
                return left;
            }
            advance();
            left = joined(found->second, std::move(left), (this->*operand)());
        }
    }

    // As in the original tool, && binds no tighter than ||, ! takes all that follows, and ^ groups to the left.
    Expression logic() { return chain({{"&&", Op::both}, {"||", Op::either}}, &Parser::comparison); }
    Expression comparison() {
        return chain({{"<", Op::less},
                      {"<=", Op::at_most},
                      {"==", Op::equal},
                      {"!=", Op::unequal},
                      {">=", Op::at_least},
                      {">", Op::greater}},
                     &Parser::sum);
    }
    Expression sum() { return chain({{"+", Op::add}, {"-", Op::subtract}}, &Parser::term); }
    Expression term() { return chain({{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}}, &Parser::factor); }
    Expression factor() { return chain({{"^", Op::power}}, &Parser::primary); }
    Expression value() { return checked(sum(), false); }

    Expression primary() {
        const Nested nested{depth_};
        switch (ahead_.kind) {
            case Scanner::Kind::integer:
                return {.value = Value::of_integer(advance())};
            case Scanner::Kind::real:
                return {.value = Value::of_real(advance())};
            case Scanner::Kind::string:
                return {.value = Value{advance()}};
            case Scanner::Kind::name:
                return variable();
            default:
                break;
        }
        if (take("-")) {
            return joined(Op::subtract, {}, factor());
        }
        if (take("(")) {
            Expression inner = logic();
            expect(")");
            return inner;
        }
        if (take("!")) {
            Expression made{.op = Op::negation};
            adopt(made, checked(logic(), true));
            return made;
        }
        return take("ISEOF") ? Expression{.op = Op::at_end} : call();
    }

    Expression call() {
        Expression made{.op = sees("STRLEN")   ? Op::length
                              : sees("MATCH")  ? Op::next_is
                              : sees("UNIQUE") ? Op::unique
                                               : Op::in_array};
        require(made.op != Op::in_array || sees("INARRAY"), say("a value"));
        advance();
        expect("(");
        if (made.op == Op::unique) {
            made.operands = names();
        } else {
            adopt(made, value());
        }
        if (made.op == Op::in_array) {
            expect(",");
            adopt(made, name());
            program_.variables[made.operands[1].variable].searched = true;
        }
        expect(")");
        return made;
    }

    Scanner scanner_;
    Scanner::Lexeme ahead_;
    std::size_t line_ = 1;
    int depth_ = 0;
    Budget budget_{folding_steps};
    Program program_;
    std::map<std::string, VariableId> ids_;
    std::map<VariableId, std::size_t> first_use_;
    std::set<VariableId> assigned_;
};

}  // namespace

Program parse_program(std::string_view text) {
    Program program = Parser{text}.program();
    program.text = text;
    return program;
}

}  // namespace gavel::problems::grammar
