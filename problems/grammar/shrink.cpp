#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "problems/grammar/cuts.hpp"
#include "problems/grammar/grammar.hpp"

namespace gavel::problems {
namespace grammar {
namespace {

// Past this many tokens only the outer dimensions, and all of a command's values at once, are worth their attempts.
constexpr std::size_t few_tokens = 400;
// Spent on candidates that the grammar refuses, since the last that it accepted.
constexpr std::size_t most_wasted_steps = 100'000'000;

// The number in the token's range that is nearest to zero.
Value plainest(const Trace::Token& token) {
    return std::max(token.low, std::min<std::int64_t>(0, token.high));
}

// Shorter texts come first, then those with lower digits, so shrinking ends.
bool is_simpler(const std::string& candidate, const std::string& input) {
    return candidate.size() != input.size() ? candidate.size() < input.size() : candidate < input;
}

class Shrinker {
public:
    Shrinker(const Program& program, const std::function<Grammar::Trial(const std::string&)>& attempt)
        : program_{program}, attempt_{attempt} {}

    std::string shrunk(std::string_view input) && {
        for (const Strictness strictness : {Strictness::narrow, Strictness::exact, Strictness::lenient}) {
            strictness_ = strictness;
            if (adopt(strictness == Strictness::lenient ? tidied(input) : std::string{input})) {
                for (std::size_t before = 1; !stopped_ && before != successes_;) {
                    before = successes_;
                    drop_items();
                    lower_columns();
                    lower_values();
                }
                break;
            }
        }
        return successes_ > 0 ? std::move(text_) : std::string{input};
    }

private:
    using Tokens = std::vector<TokenId>;

    bool adopt(std::string text) {
        text_ = std::move(text);
        trace_ = {};
        if (read_input(program_, text_, strictness_, &trace_).fault) {
            return false;
        }
        dimensions_ = dimensions_of(text_, trace_);
        return true;
    }

    // On success the trace and the dimensions are those of the new text.
    bool offer(std::string candidate) {
        wasted_ += 100 + 4 * text_.size();
        stopped_ = stopped_ || wasted_ > most_wasted_steps;
        if (stopped_ || !is_simpler(candidate, text_) || !tried_.insert(std::hash<std::string>{}(candidate)).second) {
            return false;
        }
        if (const Reading reading = read_input(program_, candidate, strictness_); reading.fault) {
            wasted_ += reading.steps;
            return false;
        }
        wasted_ = 0;
        const Grammar::Trial trial = attempt_(candidate);
        stopped_ = trial == Grammar::Trial::stop;
        if (trial != Grammar::Trial::fails) {
            return false;
        }
        ++successes_;
        stopped_ = !adopt(std::move(candidate));
        return true;
    }

    [[nodiscard]] bool is_long() const { return trace_.tokens.size() > few_tokens; }

    void drop_items() {
        for (std::size_t at = 0; !stopped_ && at < dimensions_.size() && (at < 6 || !is_long()); ++at) {
            for (std::size_t count = dimensions_[at].extent; !stopped_ && count > 0 && at < dimensions_.size();) {
                count = std::min(count, dimensions_[at].extent);
                count = drop_some(dimensions_[at], count) ? count : count > 2 ? (count + 1) / 2 : count - 1;
            }
        }
    }

    // Tries runs of `count` items, from the end: every run of a short list, and a few of a long one.
    bool drop_some(const Dimension& dimension, std::size_t count) {
        const std::size_t runs = (dimension.extent + count - 1) / count;
        const std::size_t tries = std::min<std::size_t>(runs, dimension.extent > 64 ? 3 : 64);
        for (std::size_t i = 0; i < tries && !stopped_; ++i) {
            const std::size_t run = tries == 1 ? 0 : (runs - 1) / (tries - 1) * i;
            const std::size_t last = i + 1 == tries ? count : dimension.extent - run * count;
            for (const Relabel relabel : {Relabel::clamp, Relabel::by_position, Relabel::by_value}) {
                if (offer(without_items(text_, trace_, dimension, last - count, last, relabel))) {
                    return true;
                }
                if (dimension.labels.empty()) {
                    break;
                }
            }
        }
        return false;
    }

    // The integers, less those that count something.
    [[nodiscard]] Tokens amounts() const {
        std::set<TokenId> counters;
        for (const Dimension& dimension : dimensions_) {
            if (!dimension.loops.empty() || !dimension.strings.empty()) {
                counters.insert(dimension.counter);
            }
        }
        Tokens found;
        for (TokenId id = 0; id < trace_.tokens.size(); ++id) {
            if (trace_.tokens[id].command->kind == Command::Kind::integer && !counters.contains(id)) {
                found.push_back(id);
            }
        }
        return found;
    }

    [[nodiscard]] Value value_of(TokenId id) const { return Value::of_integer(trace_.tokens[id].span.of(text_)); }

    bool offer_values(const Tokens& tokens, const std::function<Value(TokenId)>& change) {
        std::vector<Edit> edits;
        for (const TokenId id : tokens) {
            edits.push_back({trace_.tokens[id].span, change(id).written()});
        }
        return offer(edited(text_, std::move(edits)));
    }

    // All amounts together, then those of each command.
    void lower_columns() {
        for (std::size_t command = 0; command <= program_.commands && !stopped_;) {
            Tokens tokens = amounts();
            std::erase_if(tokens,
                          [&](TokenId id) { return command > 0 && trace_.tokens[id].command->id != command - 1; });
            command += tokens.size() < 2 || !lower_together(tokens);
        }
    }

    bool lower_together(const Tokens& tokens) {
        const auto plain = [&](TokenId id) { return plainest(trace_.tokens[id]); };
        std::set<Value> distinct;
        for (const TokenId id : tokens) {
            distinct.insert(value_of(id));
        }
        const std::vector<Value> order{distinct.begin(), distinct.end()};
        const auto rank = [&](const Value& value) {
            return std::int64_t{std::ranges::lower_bound(order, value) - order.begin()};
        };
        const std::int64_t base = std::max<std::int64_t>(plain(tokens[0]).clamped(), order[0] > 0);
        const auto ranked = [&](TokenId id) { return Value{base} + (rank(value_of(id)) - rank(0)); };
        const auto divided = [&](int by) {
            return [&, by](TokenId id) { return plain(id) + (value_of(id) - plain(id)) / by; };
        };
        return offer_values(tokens, plain) || offer_values(tokens, ranked) || offer_values(tokens, divided(1000)) ||
               offer_values(tokens, divided(10)) || (!is_long() && offer_values(tokens, divided(2)));
    }

    void lower_values() {
        for (TokenId id = 0; !stopped_ && id < trace_.tokens.size();) {
            const Trace::Token& token = trace_.tokens[id];
            const bool worth = !token.repeated || !is_long();
            id += !(worth && (token.command->kind == Command::Kind::integer
                                  ? lower_integer(id)
                                  : token.command->kind == Command::Kind::real && lower_real(id)));
        }
    }

    bool lower_integer(TokenId id) {
        const Tokens all = amounts();
        if (!std::ranges::binary_search(all, id)) {
            return false;
        }
        const Value value = value_of(id), plain = plainest(trace_.tokens[id]);
        const int sign = value < plain ? -1 : 1;
        const std::string digits = (value * sign).written();
        const Value unit = Value{10}.to_the(std::ssize(digits) - 1) * sign;
        std::vector<Value> candidates{plain,
                                      plain + sign,
                                      0 - value,
                                      Value::of_integer(digits.substr(0, digits.size() / 2)) * sign,
                                      value / 10,
                                      unit,
                                      value - value % unit,
                                      value / 2};
        if (digits.size() <= 2) {
            candidates.insert(candidates.end(), {value - 2 * sign, value - sign});
        }
        // Equal values may have to stay equal.
        Tokens equal;
        std::ranges::copy_if(all, std::back_inserter(equal), [&](TokenId other) { return value_of(other) == value; });
        return std::ranges::any_of(candidates, [&](const Value& candidate) {
            const auto change = [&](TokenId) { return candidate; };
            return (equal.size() > 1 && equal.size() <= 3 && offer_values(equal, change)) || offer_values({id}, change);
        });
    }

    bool lower_real(TokenId id) {
        const Trace::Span span = trace_.tokens[id].span;
        const std::string text{span.of(text_)};
        const std::size_t point = std::min(text.find('.'), text.size());
        const std::string whole = text.substr(0, point), fraction = text.substr(point);
        const auto padded = [&](std::string start) { return start.append(fraction.size() - start.size(), '0'); };
        const std::string zeros = padded(fraction.substr(0, 1)), tenths = fraction.substr(0, 2);
        const std::string shorter = whole.substr(0, whole.size() - 1);
        return std::ranges::any_of(
            std::array<std::string, 9>{"0", "1", "0" + zeros, "1" + zeros, whole, whole + tenths, whole + zeros,
                                       whole + padded(tenths), shorter + fraction},
            [&](const std::string& candidate) { return offer(edited(text_, {{span, candidate}})); });
    }

    const Program& program_;
    const std::function<Grammar::Trial(const std::string&)>& attempt_;
    Strictness strictness_ = Strictness::narrow;
    std::string text_;
    Trace trace_;
    std::vector<Dimension> dimensions_;
    std::unordered_set<std::size_t> tried_;
    std::size_t successes_ = 0, wasted_ = 0;
    bool stopped_ = false;
};

}  // namespace
}  // namespace grammar

std::string Grammar::shrink(std::string_view input, const std::function<Trial(const std::string&)>& attempt) const {
    return grammar::Shrinker{*program_, attempt}.shrunk(input);
}

}  // namespace gavel::problems
