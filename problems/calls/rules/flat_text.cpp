#include "problems/calls/rules/flat_text.hpp"

#include <algorithm>

#include "problems/calls/notation.hpp"
#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

using grammar::Part, grammar::Row;

// Such a list is one line, which is where inference looks for the rows of a table.
bool is_row_of_numbers(const Shape& list) {
    return list.parts.front().kind == Shape::Kind::number;
}

// `slots` counts the values in sight, as Count does. The rows of a rectangular list have their `length` among those.
void lay_out(const Shape& shape, std::vector<Part>& parts, std::size_t& slots,
             const std::optional<std::size_t>& length = {}) {
    const auto add_number = [&](const std::string& name) {
        parts.push_back({.row = Row{.head = 1, .name = name}});
        return slots++;
    };
    if (shape.kind == Shape::Kind::number) {
        add_number(shape.name);
    } else if (shape.kind == Shape::Kind::text) {
        parts.push_back({.row = Row{.tail = Row::Tail::text, .name = shape.name}});
    } else if (shape.kind == Shape::Kind::record) {
        for (const std::size_t part : shape.order) {
            lay_out(shape.parts[part], parts, slots);
        }
    } else if (shape.kind != Shape::Kind::choice) {
        const Shape& item = shape.parts.front();
        const std::string count_name = shape.name + (shape.kind == Shape::Kind::words ? ".words.length" : ".length");
        const grammar::Count count{.slot = length ? *length : add_number(count_name)};
        if (is_row_of_numbers(shape)) {
            parts.push_back({.row = Row{.tail = Row::Tail::counted, .count = count, .name = item.name}});
            return;
        }
        const auto width = shape.rectangular ? std::optional{add_number(shape.name + ".width")} : std::nullopt;
        Part loop{.kind = Part::Kind::counted, .count = count};
        std::size_t inner_slots = slots + 1;
        lay_out(item, loop.body, inner_slots, width);
        if (!loop.body.empty()) {
            parts.push_back(std::move(loop));
        }
    }
}

// Inference reads no exponents.
std::string in_fixed_notation(const Value& number) {
    if (number.scalar.find('e') == std::string::npos) {
        return number.scalar;
    }
    std::string digits = fmt::format("{:.15f}", number.real());
    return digits.erase(std::max(digits.find_last_not_of('0'), digits.find('.') + 1) + 1);
}

bool repeats_a_key(const Value& value) {
    std::set<std::string> keys;
    const bool is_map = value.kind == Value::Kind::map;
    return (is_map || value.kind == Value::Kind::set) && std::ranges::any_of(value.items, [&](const Value& item) {
               return !keys.insert(written(is_map ? item.items.front() : item)).second;
           });
}

struct FlatWriter {
    const std::function<bool(const Shape&, const Value&)>& fits;
    std::string text;

    bool write(const Shape& shape, const Value& value, bool with_length = true) {
        if (std::ranges::count(shape.kinds, value.kind) == 0 || repeats_a_key(value)) {
            return false;
        }
        switch (shape.kind) {
            case Shape::Kind::number:
                return write_line(in_fixed_notation(value));
            case Shape::Kind::text:
                return write_line(shape.stand_ins.encoded(value.scalar));
            case Shape::Kind::words:
                return write_list(shape, words_in(value.scalar).items, true);
            case Shape::Kind::list:
                return write_list(shape, value.items, with_length);
            case Shape::Kind::record:
                return value.items.size() == shape.parts.size() &&
                       std::ranges::all_of(
                           shape.order, [&](std::size_t part) { return write(shape.parts[part], value.items[part]); });
            default:
                return fits(shape, value);
        }
    }

    bool write_line(const std::optional<std::string>& line) {
        text += line.value_or("") + '\n';
        return line.has_value();
    }

    bool write_list(const Shape& shape, const std::vector<Value>& items, bool with_length) {
        const std::size_t width = items.empty() ? 0 : length_of(items.front());
        text += with_length ? fmt::format("{}\n", items.size()) : "";
        text += shape.rectangular ? fmt::format("{}\n", width) : "";
        const std::size_t start = text.size();
        const bool written = std::ranges::all_of(items, [&](const Value& item) {
            return (!shape.rectangular || length_of(item) == width) &&
                   write(shape.parts.front(), item, !shape.rectangular);
        });
        if (written && is_row_of_numbers(shape)) {
            text.resize(text.size() - (items.empty() ? 0 : 1));
            std::replace(text.begin() + static_cast<std::ptrdiff_t>(start), text.end(), '\n', ' ');
            text += '\n';
        }
        return written;
    }
};

struct FlatReader {
    std::string_view rest;
    grammar::Dice& dice;
    const std::function<Value(const Shape&)>& choose;

    Value read(const Shape& shape, const std::optional<std::size_t>& length = {}) {
        if (shape.kind == Shape::Kind::choice) {
            return choose(shape);
        }
        if (shape.kind == Shape::Kind::number) {
            return number(shape, take_until(rest, "\n"));
        }
        if (shape.kind == Shape::Kind::text) {
            return Value::of_text(shape.stand_ins.decoded(take_until(rest, "\n")));
        }
        Value made{.kind = shape.kinds[dice.below(shape.kinds.size())]};
        if (shape.kind == Shape::Kind::record) {
            made.items.resize(shape.parts.size());
            for (const std::size_t part : shape.order) {
                made.items[part] = read(shape.parts[part]);
            }
        } else if (shape.kind == Shape::Kind::list) {
            made.items = items(shape, length);
        } else {
            for (std::string_view gap; const Value& word : items(shape, length)) {
                made.scalar.append(std::exchange(gap, " ")).append(word.scalar);
            }
        }
        return made;
    }

    std::size_t count() { return parse_number<std::size_t>(take_until(rest, "\n")).value_or(0); }

    std::vector<Value> items(const Shape& shape, const std::optional<std::size_t>& length) {
        std::vector<Value> made(length ? *length : count());
        const Shape& item = shape.parts.front();
        if (is_row_of_numbers(shape)) {
            std::string_view row = take_until(rest, "\n");
            std::ranges::generate(made, [&] { return number(item, take_until(row, " ")); });
        } else {
            const auto width = shape.rectangular ? std::optional{count()} : std::nullopt;
            std::ranges::generate(made, [&] { return read(item, width); });
        }
        return made;
    }

    // Numbers too long for a range have a pattern, which may spell no number. None then keeps the value from passing.
    static Value number(const Shape& shape, std::string_view word) {
        const Value value = unless_refused([&] { return parse_value(word); }).value_or(Value{});
        const bool only_reals = std::ranges::count(shape.kinds, Value::Kind::integer) == 0;
        return only_reals && value.is_number() ? Value::of_real(value.real()) : value;
    }
};

}  // namespace

grammar::Layout layout_of(const Shape& shape) {
    grammar::Layout layout;
    std::size_t slots = 0;
    lay_out(shape, layout.parts, slots);
    return layout;
}

std::optional<std::string> flattened(const Shape& shape, const Value& value,
                                     const std::function<bool(const Shape&, const Value&)>& fits) {
    FlatWriter writer{fits, ""};
    return writer.write(shape, value) ? std::optional{std::move(writer.text)} : std::nullopt;
}

Value unflattened(const Shape& shape, std::string_view text, grammar::Dice& dice,
                  const std::function<Value(const Shape&)>& choose) {
    return FlatReader{text, dice, choose}.read(shape);
}

std::size_t length_of(const Value& value) {
    return value.kind == Value::Kind::text ? characters_of(value.scalar).size() : value.items.size();
}

}  // namespace gavel::problems::calls
