#include "problems/grammar/generate/dice.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace gavel::problems::grammar {
namespace {

std::size_t less_by(std::size_t length, std::size_t part) {
    return length - std::min(length, part);
}

}  // namespace

Value Dice::within(const Range& range) {
    const Value count = range.high - range.low + 1;
    if (count.small()) {
        return range.low + static_cast<std::int64_t>(below(*count.small()));
    }
    std::string digits = count.written();
    std::ranges::generate(digits, [&] { return static_cast<char>('0' + below(10)); });
    return range.low + Value::of_integer(digits) % count;
}

std::int64_t Dice::any_size(std::int64_t most) {
    const auto limit = static_cast<std::size_t>(most);
    const std::size_t top = std::min(limit, (std::size_t{1} << below(std::bit_width(limit) + 1)) - 1);
    return static_cast<std::int64_t>(top - below(top / 2 + 1));
}

Value Dice::near(const Range& range, const Value& centre, const Value& reach) {
    const Value middle = std::clamp(centre, range.low, range.high);
    return within({std::max(range.low, middle - reach), std::min(range.high, middle + reach)});
}

// A round number, a power of two or a square, or one beside them.
Value Dice::notable(const Range& range) {
    const Value model =
        number(range, {.spread = percent(50) ? Manner::Spread::any_length : Manner::Spread::anywhere}, 0);
    const std::int64_t size = std::max<std::int64_t>(1, std::max(model, 0 - model).clamped());
    const std::size_t kind = below(4);
    Value made = static_cast<std::int64_t>(std::bit_floor(static_cast<std::size_t>(size)));
    if (kind == 1) {
        made = Value{Value{std::sqrt(static_cast<double>(size))}.clamped()}.to_the(2);
    } else if (kind > 1) {
        const Value unit = Value{10}.to_the(static_cast<std::int64_t>(below(Value{size}.written().size())));
        made = percent(30) ? unit : size - size % unit;
    }
    made = (model < 0 ? 0 - made : made) + one_of({-1, 0, 0, 0, 1});
    return range.holds(made) ? made : model;
}

Value Dice::number(const Range& range, const Manner& manner, std::int64_t round) {
    switch (manner.spread) {
        case Manner::Spread::near_zero:
            return near(range, 0, std::max<std::int64_t>(manner.reach, 1));
        case Manner::Spread::near_top:
            return near(range, range.high, manner.reach);
        case Manner::Spread::near_bottom:
            return near(range, range.low, manner.reach);
        case Manner::Spread::any_length: {
            const std::size_t digits = (range.high - range.low).written().size();
            return near(range, 0, Value{10}.to_the(static_cast<std::int64_t>(1 + below(digits))));
        }
        case Manner::Spread::notable:
            return notable(range);
        case Manner::Spread::extreme:
            return near(range, one_of({range.low, range.high, range.high, Value{0}}), int{percent(30)});
        case Manner::Spread::rising:
            return range.low + (round + manner.reach) % (range.high - range.low + 1);
        case Manner::Spread::falling:
            return range.high - (round + manner.reach) % (range.high - range.low + 1);
        default:
            return within(range);
    }
}

Manner Dice::manner(bool small) {
    using enum Manner::Spread;
    Manner made;
    made.spread = small && percent(50) ? near_zero
                                       : one_of({near_zero, near_top, near_top, near_bottom, anywhere, anywhere,
                                                 anywhere, any_length, any_length, notable, extreme, rising, falling});
    made.reach = made.spread == near_zero ? one_of({1, 2, 3, 5, 9, 9, 9, 20, 20, 99})
                 : made.spread >= rising  ? one_of({0, 1})
                                          : one_of({0, 0, 1, 3, 20});
    made.palette = one_of({1, 2, 2, 3, 3, 5, 256, 256, 256, 256});
    made.first = percent(40) ? 0 : below(256);
    made.step = made.palette == 256 ? 1 : one_of<std::size_t>({1, 1, 26, 1 + below(64)});
    made.sameness = one_of({0, 0, 0, 50, 80});
    return made;
}

std::size_t Dice::length_within(std::size_t least, std::size_t most) {
    return least + below(less_by(most, least) + 1);
}

void Dice::spell(const Pattern& pattern, std::size_t length, const Manner& manner, std::string& text, Budget& budget) {
    budget.spend(1 + pattern.parts.size());
    const std::size_t end = text.size() + length;
    // Takes so much of what is left that the parts after it can fill the rest.
    const auto spell_part = [&](const Pattern& part, std::size_t rest_shortest, std::size_t rest_longest,
                                std::size_t most) {
        const std::size_t left = less_by(end, text.size());
        const std::size_t least = std::clamp(less_by(left, rest_longest), part.shortest, part.longest);
        spell(part, length_within(least, std::min({part.longest, less_by(left, rest_shortest), most})), manner, text,
              budget);
    };
    if (pattern.kind == Pattern::Kind::character && !pattern.printable.empty()) {
        const std::size_t count = pattern.printable.size();
        const std::size_t pick = percent(manner.sameness) ? 0 : below(std::min(manner.palette, count));
        text += pattern.printable[(manner.first + pick * (manner.step % count == 0 ? 1 : manner.step)) % count];
    } else if (pattern.kind == Pattern::Kind::choice) {
        std::vector<const Pattern*> fitting;
        for (const Pattern& part : pattern.parts) {
            if (part.shortest <= length && length <= part.longest) {
                fitting.push_back(&part);
            }
        }
        spell(fitting.empty() ? pattern.parts[below(pattern.parts.size())] : *fitting[below(fitting.size())], length,
              manner, text, budget);
    } else if (pattern.kind == Pattern::Kind::sequence) {
        std::size_t shortest = 0, longest = 0;
        for (const Pattern& part : pattern.parts) {
            shortest += part.shortest;
            longest += part.longest;
        }
        for (const Pattern& part : pattern.parts) {
            spell_part(part, shortest -= part.shortest, longest -= part.longest, length);
        }
    } else if (pattern.kind == Pattern::Kind::repeat && pattern.parts[0].longest > 0) {
        const Pattern& part = pattern.parts[0];
        const std::size_t step = std::max<std::size_t>(part.shortest, 1);
        for (std::size_t done = 0; done < pattern.least || (done < pattern.most && text.size() + step <= end); ++done) {
            spell_part(part, less_by(pattern.least, done + 1) * part.shortest, (pattern.most - done - 1) * part.longest,
                       step + 6);
        }
    }
}

}  // namespace gavel::problems::grammar
