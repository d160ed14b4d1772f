#include "problems/grammar/language/reader.hpp"

#include <algorithm>

#include "problems/grammar/language/machine.hpp"
#include "support/text.hpp"

namespace gavel::problems::grammar {
namespace {

constexpr std::size_t reading_steps = 20'000'000, reading_steps_per_byte = 100;

class Reader : Machine {
    using Kind = Command::Kind;
    using Op = Expression::Op;

public:
    Reader(const Program& program, Budget& budget, std::string_view input, Strictness strictness, Trace* trace)
        : Machine{program, budget}, input_{input}, strictness_{strictness}, trace_{trace} {}

    std::optional<Message> fault() {
        try {
            if (run(program_.body) && meet_text({.kind = Kind::end_of_file})) {
                return std::nullopt;
            }
        } catch (const Refused& refused) {
            fault_ = refused.refusal;
        }
        const auto line = 1 + std::ranges::count(input_.substr(0, at_), '\n');
        return say("Line {0} of the input breaks line {1} of the grammar. {2}", line, line_, fault_);
    }

private:
    bool fail(Message why) {
        fault_ = std::move(why);
        return false;
    }

    [[nodiscard]] bool lenient() const { return strictness_ == Strictness::lenient; }
    [[nodiscard]] bool at_line_start() const { return at_ == 0 || input_[at_ - 1] == '\n'; }
    [[nodiscard]] char peek() const { return at_ < input_.size() ? input_[at_] : '\0'; }

    bool take(char c) {
        const bool found = peek() == c;
        at_ += found;
        return found;
    }

    std::size_t skip(std::string_view characters) {
        const std::size_t from = at_;
        at_ = std::min(input_.find_first_not_of(characters, at_), input_.size());
        return at_ - from;
    }

    bool skip_indent() { return lenient() && at_line_start() && skip(" \t\n") > 0; }

    bool at_end() override { return at_ == input_.size(); }

    bool next_is(const std::string& characters) override {
        const auto found = [&] {
            const char next = !lenient()                            ? peek()
                              : at_end()                            ? '\n'
                              : peek() == '\t' && characters == " " ? ' '
                                                                    : peek();
            return (lenient() || !at_end()) && characters.find(next) != std::string::npos;
        };
        const std::size_t from = at_;
        const bool next = found() || (skip_indent() && found());
        budget_.spend(at_ - from);
        at_ = from;
        return next;
    }

    bool check(const Command& assertion) override {
        if (!holds(assertion.arguments[0])) {
            return fail(say("An ASSERT does not hold."));
        }
        if (trace_) {
            note_limits(assertion.arguments[0]);
        }
        return true;
    }

    bool meet_text(const Command& command) override {
        switch (command.kind) {
            case Kind::space:
                return (lenient() ? skip(" \t") > 0 || peek() == '\n' : take(' ')) || fail(say("A space is expected."));
            case Kind::newline:
                return take('\n') || (lenient() && at_line_start()) || fail(say("The end of the line is expected."));
            case Kind::end_of_file:
                if (lenient()) {
                    take('\n');
                }
                return at_end() || fail(say("The end of the input is expected."));
            case Kind::string:
                return read_string(evaluate(command.arguments[0]));
            default:
                return read_value(command);
        }
    }

    bool read_string(const Value& wanted) {
        budget_.spend(wanted.weight());
        const auto found = [&] { return input_.substr(at_).starts_with(wanted.text()); };
        if (!found() && !(skip_indent() && found())) {
            return fail(say("`{0}` is expected.", one_line(valid_utf8(wanted.text().substr(0, 40)))));
        }
        at_ += wanted.text().size();
        return true;
    }

    bool read_value(const Command& command) {
        const Command& rule = strictness_ == Strictness::narrow ? command.narrowest() : command;
        Trace::Token token{.command = &command, .repeated = depth_ > 0};
        Value value;
        if (command.kind == Kind::regex) {
            const Pattern& pattern = pattern_of(rule);
            auto length = pattern.match(input_.substr(at_), budget_);
            if (!length && skip_indent()) {
                length = pattern.match(input_.substr(at_), budget_);
            }
            if (!length) {
                return fail(say("The text does not match the REGEX."));
            }
            token.span = {at_, at_ + *length};
            at_ += *length;
            value = command.target ? Value{std::string{token.span.of(input_)}} : Value{};
        } else if (!read_number(rule, token, value)) {
            return false;
        }
        // A token of no text could otherwise be noted without end.
        const bool noted = trace_ && token.span.end > token.span.begin;
        assign(command, std::move(value), noted ? static_cast<TokenId>(trace_->tokens.size()) : no_token);
        if (noted) {
            trace_->tokens.push_back(token);
        }
        return true;
    }

    bool read_number(const Command& rule, Trace::Token& token, Value& value) {
        skip_indent();
        const std::size_t begin = at_;
        const bool integer = rule.kind == Kind::integer;
        take('-');
        if (!take_digits() || (integer ? input_.substr(begin, 2) == "-0" : !take_fraction(rule, begin))) {
            return fail(integer ? say("An integer is expected.") : say("A number of another form is expected."));
        }
        token.span = {begin, at_};
        value = integer ? Value::of_integer(token.span.of(input_)) : Value::of_real(token.span.of(input_));
        const Value low = evaluate(rule.arguments[0]), high = evaluate(rule.arguments[1]);
        budget_.spend(value.weight() + low.weight() + high.weight());
        if (value < low || value > high) {
            const auto brief = [](const Value& number) { return number.written().substr(0, 40); };
            return fail(say("{0} is not between {1} and {2}.", brief(value), brief(low), brief(high)));
        }
        if (trace_) {
            const auto& bounds = token.command->narrowest().arguments;
            token.low = evaluate(bounds[0]).clamped();
            token.high = evaluate(bounds[1]).clamped();
            token.limit = origin_of(bounds[1]);
        }
        return true;
    }

    std::size_t skip_digits() {
        const std::size_t from = at_;
        while (is_digit(peek())) {
            ++at_;
        }
        return at_ - from;
    }

    // With no leading zero.
    bool take_digits() {
        const bool zero = peek() == '0';
        const std::size_t digits = skip_digits();
        return zero ? digits == 1 : digits > 0;
    }

    bool take_fraction(const Command& rule, std::size_t begin) {
        const std::string_view whole = input_.substr(begin, at_ - begin).substr(input_[begin] == '-');
        const bool point = take('.');
        const auto decimals = static_cast<std::int64_t>(point ? skip_digits() : 0);
        const bool exponent = rule.notation != Command::Notation::fixed && (take('e') || take('E'));
        if (exponent && !take('-')) {
            take('+');
        }
        if ((point && decimals == 0) || (exponent ? !take_digits() : rule.notation == Command::Notation::scientific)) {
            return false;
        }
        return rule.arguments.size() == 2 ||
               ((!exponent || (point && whole.size() == 1 && whole != "0")) &&
                evaluate(rule.arguments[2]) <= decimals && evaluate(rule.arguments[3]) >= decimals);
    }

    bool run_loop(const Command& loop) override {
        const bool counted = loop.kind == Kind::repeat;
        assign(loop, 0);
        const std::int64_t rounds = counted ? rounds_of(loop) : 0;
        const std::size_t begin = at_, noted = trace_ ? trace_->loops.size() : 0;
        if (trace_) {
            trace_->loops.push_back({.counter = counted ? origin_of(loop.arguments[0]) : no_token});
        }
        ++depth_;
        for (std::int64_t round = 0; counted ? round < rounds : holds(loop.arguments[0]);) {
            if (round > 0 && !run(loop.separator)) {
                return false;
            }
            const std::size_t from = at_;
            if (!run(loop.body)) {
                return false;
            }
            if (trace_ && at_ > from) {
                trace_->loops[noted].rounds.push_back({from, at_});
            }
            assign(loop, ++round);
        }
        --depth_;
        if (trace_ && (at_ == begin || trace_->loops[noted].rounds.empty())) {
            trace_->loops.resize(noted);
        }
        return true;
    }

    void note_limits(const Expression& test) {
        if (test.op == Op::both) {
            note_limits(test.operands[0]);
            note_limits(test.operands[1]);
        } else if (test.is_comparison()) {
            note_limit(test.operands[0], test.op, test.operands[1]);
            note_limit(test.operands[1], mirrored(test.op), test.operands[0]);
        }
    }

    // Of `x <= n` or `STRLEN(s) == n`, where n was read first.
    void note_limit(const Expression& subject, Op op, const Expression& bound) {
        const bool number = subject.op == Op::variable && (op == Op::less || op == Op::at_most);
        if (!number && !(subject.op == Op::length && op == Op::equal)) {
            return;
        }
        const TokenId id = origin_of(subject), limit = origin_of(bound);
        if (id == no_token || limit >= id) {
            return;
        }
        Trace::Token& token = trace_->tokens[id];
        if (token.limit == no_token && token.command->kind == (number ? Kind::integer : Kind::regex)) {
            token.limit = limit;
            token.high = (evaluate(bound) - int{op == Op::less}).clamped();
        }
    }

    std::string_view input_;
    Strictness strictness_;
    Trace* trace_;
    std::size_t at_ = 0;
    int depth_ = 0;
    Message fault_;
};

}  // namespace

Reading read_input(const Program& program, std::string_view input, Strictness strictness, Trace* trace) {
    Budget budget{reading_steps + reading_steps_per_byte * input.size()};
    auto fault = Reader{program, budget, input, strictness, trace}.fault();
    return {std::move(fault), budget.spent()};
}

std::string tidied(std::string_view input) {
    constexpr std::string_view blanks = " \t\r\n\x1a";  // Old editors end a file with the last.
    input = without_byte_order_mark(input);
    input = input.substr(0, input.find_last_not_of(blanks) + 1);
    std::string text;
    text.reserve(input.size() + 1);
    while (!input.empty()) {
        const std::string_view line = input.substr(0, input.find('\n'));
        text += line.substr(0, line.find_last_not_of(blanks) + 1);
        text += '\n';
        input.remove_prefix(std::min(line.size() + 1, input.size()));
    }
    return text;
}

}  // namespace gavel::problems::grammar
