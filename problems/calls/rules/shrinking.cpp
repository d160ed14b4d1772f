#include "problems/calls/rules/shrinking.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include "problems/calls/rules/flat_text.hpp"

namespace gavel::problems::calls {
namespace {

// Each attempt runs two programs, so only the first few of the simplest values that the rules allow are tried.
constexpr int tries_at_a_simplest_value = 3;
constexpr std::int64_t largest_simple_number = 20;
constexpr std::int64_t largest_merged_amount = std::int64_t{1} << 62;
// Pieces this short are cut at every place, as a pair of brackets or a word with its space must be.
constexpr std::size_t longest_sliding_cut = 3, longest_slid_over = 40;
constexpr std::size_t longest_respelled_text = 12;
// A refused candidate costs no run, but a long test has a great many.
constexpr std::size_t most_checked_values = 3'000'000;

void gather_values(Value& value, std::vector<Value*>& all) {
    all.push_back(&value);
    for (Value& item : value.items) {
        if (value.kind == Value::Kind::map) {
            gather_values(item.items.front(), all);
            gather_values(item.items.back(), all);
        } else {
            gather_values(item, all);
        }
    }
}

// Each before its items. The pairs of a map are not among them, since they cannot be shortened.
std::vector<Value*> values_in(std::span<Line> lines) {
    std::vector<Value*> all;
    for (Line& line : lines) {
        for (Value& argument : line.arguments) {
            gather_values(argument, all);
        }
    }
    return all;
}

struct Piece {
    std::size_t begin, length;
};

template <typename T>
void erase_piece(std::vector<T>& all, const Piece& piece) {
    const auto begin = all.begin() + static_cast<std::ptrdiff_t>(piece.begin);
    all.erase(begin, begin + static_cast<std::ptrdiff_t>(piece.length));
}

void cut_out(Value& value, const Piece& piece) {
    if (value.has_items()) {
        erase_piece(value.items, piece);
        return;
    }
    std::vector<std::string_view> characters = characters_of(value.scalar);
    erase_piece(characters, piece);
    value.scalar = fmt::to_string(fmt::join(characters, ""));
}

// From all that are so long, as lists that go together and the rows of a table are. A map's pairs stay whole.
void cut_all_out(std::vector<Value>& values, std::size_t length, const Piece& piece) {
    for (Value& value : values) {
        if (length_of(value) == length) {
            cut_out(value, piece);
        }
        if (value.kind != Value::Kind::map) {
            cut_all_out(value.items, length, piece);
        }
    }
}

// A count or an index that the cut has left too large.
void lower_counts(Line& line, std::size_t length, const Piece& piece) {
    const auto old_length = static_cast<std::int64_t>(length), cut = static_cast<std::int64_t>(piece.length);
    for (Value& argument : line.arguments) {
        if (const auto number = argument.integer(); number >= old_length - cut && number <= old_length) {
            argument = Value::of_integer(std::max<std::int64_t>(*number - cut, 0));
        }
    }
}

bool is_simpler_number(const Value& one, const Value& other) {
    const auto rank = [](const Value& number) {
        const bool negative = number.scalar.starts_with('-');
        return std::tuple{number.scalar.size() - (negative ? 1 : 0), std::abs(number.real()), negative};
    };
    return rank(one) < rank(other);
}

std::vector<Value> simplest_numbers(const Value& number) {
    std::vector<Value> all;
    for (std::int64_t size = 0; size <= largest_simple_number; ++size) {
        for (const std::int64_t signed_size :
             std::set<std::int64_t, std::greater<>>{size, number.real() < 0 ? -size : size}) {
            all.push_back(number.kind == Value::Kind::real ? Value::of_real(static_cast<double>(signed_size))
                                                           : Value::of_integer(signed_size));
        }
    }
    return all;
}

// With fewer digits, or part of the way to zero.
std::vector<Value> nearer_numbers(const Value& number) {
    if (number.kind == Value::Kind::real) {
        const double real = number.real();
        return {Value::of_real(std::trunc(real)), Value::of_real(std::round(real * 10) / 10),
                Value::of_real(real - std::trunc(real) + 0.0), Value::of_real(std::round(real * 5) / 10)};
    }
    if (const auto integer = number.integer()) {
        return {Value::of_integer(*integer / 10), Value::of_integer(*integer / 2),
                Value::of_integer(*integer - *integer / 4), Value::of_integer(*integer - (*integer < 0 ? -1 : 1))};
    }
    return {Value{Value::Kind::integer, number.scalar.substr(0, number.scalar.size() / 2), {}},
            Value{Value::Kind::integer, number.scalar.substr(0, number.scalar.size() - 1), {}}};
}

// Those of its kind that come before it.
std::string_view plainer_characters(char character) {
    for (const std::string_view kind : {"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"}) {
        if (const std::size_t place = kind.find(character); place != std::string_view::npos) {
            return kind.substr(0, place);
        }
    }
    return {};
}

class LineShrinker {
public:
    LineShrinker(Lines lines, const std::function<bool(const Lines&)>& allowed,
                 const std::function<Grammar::Trial(const Lines&)>& attempt)
        : lines_{std::move(lines)}, allowed_{allowed}, attempt_{attempt} {}

    Lines run() && {
        for (Lines before; !stopped_ && before != lines_;) {
            before = lines_;
            cut_pieces([&] { return lines_.size(); },
                       [&](const Piece& piece) { return offer([&](Lines& lines) { erase_piece(lines, piece); }); });
            merge_lines();
            for (const auto pass : {&LineShrinker::shorten, &LineShrinker::simplify}) {
                for (std::size_t line = 0; line < lines_.size(); ++line) {
                    for (std::size_t place = 0; !stopped_ && place < values_of(lines_, line).size(); ++place) {
                        (this->*pass)({line, place});
                    }
                }
            }
        }
        return std::move(lines_);
    }

private:
    enum class Outcome { refused, passes, fails };
    // A failure may need numbers to stay equal: all of them, or the items but not a count that happens to match.
    enum class Scope { equals, equal_items, alone };
    struct Place {
        std::size_t line, value;
    };

    static std::vector<Value*> values_of(Lines& lines, std::size_t line) { return values_in({&lines[line], 1}); }
    static Value& at(Lines& lines, const Place& place) { return *values_of(lines, place.line).at(place.value); }

    template <typename Change>
    Outcome offer(const Change& change) {
        if (stopped_) {
            return Outcome::refused;
        }
        Lines candidate = lines_;
        change(candidate);
        checked_ += candidate.size() + values_in(candidate).size();
        stopped_ = checked_ > most_checked_values;
        if (candidate == lines_ || !allowed_(candidate)) {
            return Outcome::refused;
        }
        const Grammar::Trial trial = attempt_(candidate);
        stopped_ = stopped_ || trial == Grammar::Trial::stop;
        if (trial != Grammar::Trial::fails) {
            return Outcome::passes;
        }
        lines_ = std::move(candidate);
        return Outcome::fails;
    }

    // The whole, then halves and so on, from the end.
    template <typename Length, typename Cut>
    void cut_pieces(const Length& length, const Cut& cut) {
        for (std::size_t size = length(); size > 0; size = size <= longest_sliding_cut ? size - 1 : (size + 1) / 2) {
            const bool slides = size <= longest_sliding_cut && length() <= longest_slid_over;
            for (std::size_t end = length(); end >= size && !stopped_; end = std::min(end, length())) {
                end -= cut(Piece{end - size, size}) == Outcome::fails || !slides ? size : 1;
            }
        }
    }

    // Two steps, such as pay(3) and pay(1), may fail as one.
    void merge_lines() {
        const auto amount_in = [](const Line& line) {
            const bool is_step = line.kind == Line::Kind::method && line.arguments.size() == 1;
            const auto amount = is_step ? line.arguments.front().integer() : std::nullopt;
            return amount > -largest_merged_amount && amount < largest_merged_amount ? amount : std::nullopt;
        };
        for (std::size_t i = lines_.size(); i-- > 1;) {
            const auto first = amount_in(lines_[i - 1]), second = amount_in(lines_[i]);
            if (first && second && lines_[i - 1].name == lines_[i].name) {
                offer([&](Lines& lines) {
                    lines[i].arguments.front() = Value::of_integer(*first + *second);
                    erase_piece(lines, {i - 1, 1});
                });
            }
        }
    }

    void shorten(const Place& place) {
        // A cut from several values moves those after them, so the place may come to hold another, or none.
        const auto length = [&] {
            const std::vector<Value*> values = values_of(lines_, place.line);
            return place.value < values.size() ? length_of(*values[place.value]) : 0;
        };
        if (at(lines_, place).kind == Value::Kind::text) {
            cut_pieces(length, [&](const Piece& piece) { return cut_from_equal_texts(place, piece); });
        }
        cut_pieces(length, [&](const Piece& piece) { return cut_from(place, length(), piece); });
        // Nested lists may fail through an inner one alone.
        for (std::size_t item = 0; item < length() && at(lines_, place).kind == Value::Kind::list; ++item) {
            if (const Value inner = at(lines_, place).items[item]; inner.kind == Value::Kind::list) {
                offer([&](Lines& lines) { at(lines, place) = inner; });
            }
        }
    }

    // As from a key that is put in and then looked up.
    Outcome cut_from_equal_texts(const Place& place, const Piece& piece) {
        return offer([&](Lines& lines) {
            for (const Value old = at(lines, place); Value * value : values_in(lines)) {
                if (*value == old) {
                    cut_out(*value, piece);
                }
            }
        });
    }

    // Where the rules refuse the cut alone, what depends on the length changes with it.
    Outcome cut_from(const Place& place, std::size_t length, const Piece& piece) {
        for (const auto& [from_all, with_counts] :
             {std::pair{false, false}, {false, true}, {true, false}, {true, true}}) {
            const Outcome outcome = offer([&](Lines& lines) {
                from_all ? cut_all_out(lines[place.line].arguments, length, piece) : cut_out(at(lines, place), piece);
                if (with_counts) {
                    lower_counts(lines[place.line], length, piece);
                }
            });
            if (outcome != Outcome::refused) {
                return outcome;
            }
        }
        return Outcome::refused;
    }

    void simplify(const Place& place) {
        const Value& value = at(lines_, place);
        if (value.is_number()) {
            for (const Scope scope : {Scope::equals, Scope::equal_items, Scope::alone}) {
                lower_number(place, scope);
            }
        } else if (value.kind == Value::Kind::text && value.scalar.size() <= longest_respelled_text) {
            respell(place);
        } else if (value.is_true()) {
            offer([&](Lines& lines) { at(lines, place) = Value::of_boolean(false); });
        }
    }

    static std::vector<Value*> values_within(Scope scope, Lines& lines, const Place& place) {
        if (scope == Scope::alone) {
            return {&at(lines, place)};
        }
        std::vector<Value*> values =
            values_in(scope == Scope::equals ? std::span{lines} : std::span{&lines[place.line], 1});
        if (scope == Scope::equal_items) {
            for (Value& argument : lines[place.line].arguments) {
                std::erase(values, &argument);
            }
        }
        return values;
    }

    void lower_number(const Place& place, Scope scope) {
        const auto change_to = [&](const Value& simpler) {
            const Value old = at(lines_, place);
            return !is_simpler_number(simpler, old) ? Outcome::refused : offer([&](Lines& lines) {
                for (Value* value : values_within(scope, lines, place)) {
                    *value = *value == old ? simpler : *value;
                }
            });
        };
        if (first_that_fails(simplest_numbers(at(lines_, place)), change_to)) {
            return;
        }
        while (std::ranges::any_of(nearer_numbers(at(lines_, place)),
                                   [&](const Value& nearer) { return change_to(nearer) == Outcome::fails; })) {
        }
    }

    // A character changes in every text at once, so that equal ones stay equal.
    void respell(const Place& place) {
        for (const std::size_t i : std::views::iota(std::size_t{0}, at(lines_, place).scalar.size())) {
            const char old = at(lines_, place).scalar[i];
            first_that_fails(plainer_characters(old), [&](char plainer) {
                return offer([&](Lines& lines) {
                    for (Value* value : values_in(lines)) {
                        if (value->kind == Value::Kind::text) {
                            std::ranges::replace(value->scalar, old, plainer);
                        }
                    }
                });
            });
        }
    }

    template <typename Options, typename Change>
    static bool first_that_fails(const Options& options, const Change& change) {
        int tries = 0;
        for (auto option = options.begin(); option != options.end() && tries < tries_at_a_simplest_value; ++option) {
            const Outcome outcome = change(*option);
            if (outcome == Outcome::fails) {
                return true;
            }
            tries += outcome == Outcome::passes ? 1 : 0;
        }
        return false;
    }

    Lines lines_;
    const std::function<bool(const Lines&)>& allowed_;
    const std::function<Grammar::Trial(const Lines&)>& attempt_;
    std::size_t checked_ = 0;
    bool stopped_ = false;
};

}  // namespace

Lines shrink_lines(Lines lines, const std::function<bool(const Lines&)>& allowed,
                   const std::function<Grammar::Trial(const Lines&)>& attempt) {
    return LineShrinker{std::move(lines), allowed, attempt}.run();
}

}  // namespace gavel::problems::calls
