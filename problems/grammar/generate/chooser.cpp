#include "problems/grammar/generate/chooser.hpp"

#include <algorithm>
#include <cmath>

namespace gavel::problems::grammar {
namespace {

constexpr std::size_t values_remembered = 64;
constexpr std::size_t steps_per_item = 100;

template <typename T>
void remember(std::vector<T>& recent, const T& value, Dice& dice) {
    (recent.size() < values_remembered ? recent.emplace_back() : recent[dice.below(recent.size())]) = value;
}

// The number `scaled` / 10^digits.
std::string with_point(std::int64_t scaled, std::size_t digits, std::size_t decimals) {
    std::string text = fmt::format("{:0{}}", std::abs(scaled), digits + 1);
    if (decimals > 0) {
        text.insert(text.size() - digits, ".").append(decimals - digits, '0');
    }
    return scaled < 0 ? "-" + text : text;
}

// With no zero in front of the exponent.
std::string with_exponent(double number, std::size_t decimals) {
    const std::string text = fmt::format("{:.{}e}", number, decimals);
    const std::size_t exponent = text.find('e') + 1;
    return text.substr(0, exponent) + std::to_string(std::stoi(text.substr(exponent)));
}

}  // namespace

Chooser::Chooser(Dice& dice, Budget& budget, Grammar::Size size, Grammar::Values values, std::int64_t cap,
                 std::size_t commands)
    : dice_{dice},
      budget_{budget},
      size_{size},
      values_{values},
      cap_{cap},
      mood_{dice.manner(size == Grammar::Size::small)},
      echoes_{size == Grammar::Size::large || values != Grammar::Values::any ? 0 : dice.one_of({0, 0, 10, 30, 60})},
      many_cases_{dice.percent(25)},
      manners_(commands) {}

const Manner& Chooser::manner_of(const Command& command) {
    auto& manner = manners_[command.id];
    if (!manner) {
        manner = dice_.percent(70) ? mood_ : dice_.manner(size_ == Grammar::Size::small);
        // Two columns that rise one apart are a path.
        if (manner->spread >= Manner::Spread::rising) {
            manner->reach = dice_.one_of({0, 1});
        }
        if (values_ != Grammar::Values::any) {
            manner->spread = values_ == Grammar::Values::lowest    ? Manner::Spread::near_bottom
                             : values_ == Grammar::Values::highest ? Manner::Spread::near_top
                                                                   : Manner::Spread::extreme;
            manner->reach = 0;
        }
    }
    return *manner;
}

std::int64_t Chooser::size(const Range& range, Plan::Role role, const Place& place) {
    std::int64_t extra = std::min(cap_, (range.high - range.low).clamped());
    if (role == Plan::Role::cases && !many_cases_) {
        extra = std::min<std::int64_t>(extra, size_ == Grammar::Size::large ? 0 : dice_.one_of({0, 1, 1, 2}));
    } else if (place.failures > 2 || (size_ == Grammar::Size::mixed && dice_.percent(30))) {
        extra = dice_.any_size(extra);
    } else if (size_ != Grammar::Size::large) {
        extra = static_cast<std::int64_t>(std::max(dice_.below(extra + 1), dice_.below(extra + 1) / 2));
    }
    largest_ = std::max(largest_, extra);
    const std::int64_t chosen = (range.low + extra).clamped();
    if (place.failures == 0 && place.rounds == 1) {
        budget_.grant(steps_per_item * std::clamp<std::int64_t>(chosen, 0, Grammar::largest_generated / 8));
    }
    return chosen;
}

// Each step leaves room for the rounds to come, in case no two may be equal.
Value Chooser::next_in_order(const Manner& manner, bool rising, const Range& range, const Place& place) {
    const std::int64_t left = std::clamp<std::int64_t>(place.rounds - place.round, 1, Grammar::largest_generated);
    const Value span = range.high - range.low;
    const auto at = [&](const Value& step) { return rising ? range.low + step : range.high - step; };
    if (span < left) {
        return at(int{dice_.within({0, left}) < span});
    }
    const Value spare = span - (left - 1);
    if (place.round == 0 && manner.spread <= Manner::Spread::near_bottom) {
        const Value centre = dice_.number(range, manner, 0) + (rising ? -left : left);
        return at(std::clamp(rising ? centre - range.low : range.high - centre, Value{0}, spare));
    }
    const Value longest = manner.spread <= Manner::Spread::near_bottom ? 1 + manner.reach / 3 : span / left * 2;
    return at(dice_.within({0, std::min(spare, longest)}));
}

Value Chooser::number(Manner manner, const Plan& plan, const Range& range, const Place& place) {
    using enum Manner::Spread;
    const Value span = range.high - range.low;
    budget_.spend(8 * span.weight());
    if (plan.trend == Plan::Trend::rising || plan.trend == Plan::Trend::falling) {
        return next_in_order(manner, plan.trend == Plan::Trend::rising, range, place);
    }
    if (place.failures > 0) {
        const bool crowded = span < Value{place.rounds} * 8 || place.failures > 16;
        manner.spread = crowded || manner.spread > near_bottom ? anywhere : manner.spread;
        manner.reach = (manner.reach + std::min(place.rounds, std::int64_t{1} << 32))
                       << std::min<std::int64_t>(place.failures / 2, 8);
    } else if (span < 10 && size_ != Grammar::Size::large && values_ == Grammar::Values::any &&
               (manner.spread == near_zero || dice_.percent(50))) {
        // A narrow range is a choice or an index, not an amount.
        manner.spread = anywhere;
    }
    return dice_.number(range, manner, place.round);
}

Value Chooser::integer(const Command& command, const Plan& plan, const Range& range, const Place& place) {
    if (plan.role != Plan::Role::value) {
        return size(range, plan.role, place);
    }
    Value chosen = number(manner_of(command), plan, range, place);
    if (!numbers_.empty() && plan.trend == Plan::Trend::none && place.failures == 0 && dice_.percent(echoes_)) {
        const Value &a = numbers_[dice_.below(numbers_.size())], &b = numbers_[dice_.below(numbers_.size())];
        const Value echo = dice_.one_of({a, a, a, a, a + 1, a - 1, a + b, 0 - a, a * 2});
        chosen = range.holds(echo) ? echo : chosen;
    }
    remember(numbers_, chosen, dice_);
    return chosen;
}

std::optional<std::string> Chooser::real(const Command& command, const Plan& plan, const Range& range,
                                         const Range& decimals, const Place& place) {
    constexpr std::int64_t most_digits = 9, most_decimals = 1000;
    constexpr double widest = 1e18;
    const std::int64_t least = std::clamp<std::int64_t>(decimals.low.clamped(), 0, most_decimals);
    const std::int64_t most = std::min(decimals.high.clamped(), most_digits);
    // The digits after the point that are not padding.
    std::int64_t digits = std::min(most, size_ == Grammar::Size::small ? dice_.one_of<std::int64_t>({0, 1, 1, 2, most})
                                                                       : dice_.one_of<std::int64_t>({2, most, most}));
    for (digits = std::max<std::int64_t>(digits, 0); digits <= most; ++digits) {
        const double scale = std::pow(10, digits);
        const auto scaled = [&](const Value& bound) { return std::clamp(bound.real() * scale, -widest, widest); };
        const Range points{Value{std::ceil(scaled(range.low))}.clamped(),
                           Value{std::floor(scaled(range.high))}.clamped()};
        if (points.low > points.high || (points.high - points.low < 2 && digits < most)) {
            continue;
        }
        Manner manner = manner_of(command);
        manner.reach *= manner.spread == Manner::Spread::near_zero ? static_cast<std::int64_t>(scale) : 1;
        const std::int64_t point = number(manner, plan, points, place).clamped();
        const auto shown = static_cast<std::size_t>(std::max(digits, least));
        return command.notation == Command::Notation::scientific
                   ? with_exponent(static_cast<double>(point) / scale, shown)
                   : with_point(point, digits, shown);
    }
    return std::nullopt;
}

std::string Chooser::echoed_word() {
    std::string word = words_[dice_.below(words_.size())];
    const std::size_t at = dice_.below(word.size() + 1);
    switch (dice_.below(8)) {
        case 0:
            return word.substr(0, at);
        case 1:
            return word.substr(at, 1 + dice_.below(3));
        case 2:
            return {word.rbegin(), word.rend()};
        case 3:
            return word.substr(at) + word.substr(0, at);
        default:
            return word;
    }
}

std::string Chooser::word(const Command& command, const Pattern& pattern, const Range& lengths, const Place& place) {
    const auto fits = [&](const std::string& text) {
        return lengths.holds(static_cast<std::int64_t>(text.size())) && pattern.match(text, budget_) == text.size();
    };
    if (pattern.longest > 1 && !words_.empty() && place.failures == 0 && dice_.percent(echoes_)) {
        if (std::string echo = echoed_word(); fits(echo)) {
            return echo;
        }
    }
    Manner manner = place.failures > 0 ? dice_.manner(false) : manner_of(command);
    const Pattern* part = &pattern;
    // Keywords are equally likely, however long.
    if (pattern.kind == Pattern::Kind::choice && lengths.holds(static_cast<std::int64_t>(pattern.longest))) {
        part = &pattern.parts[dice_.below(pattern.parts.size())];
    }
    const Range possible{std::max(lengths.low, Value{static_cast<std::int64_t>(part->shortest)}),
                         std::min(lengths.high, Value{static_cast<std::int64_t>(part->longest)})};
    std::int64_t length = possible.low.clamped();
    if (possible.low < possible.high) {
        length = size(possible, Plan::Role::size, place);
        // A string alone is the whole input, so it may be longer than a list.
        if (size_ != Grammar::Size::large && place.rounds == 1 && dice_.percent(50)) {
            length = size({length, possible.high}, Plan::Role::size, place);
        }
    }
    std::string text;
    const auto wanted = std::min(static_cast<std::size_t>(length), Grammar::largest_generated);
    budget_.grant(place.failures == 0 ? 8 * wanted : 0);
    dice_.spell(*part, wanted, manner, text, budget_);
    if (text.size() > 2 && dice_.percent(echoes_ / 2)) {
        std::string mirror = text;
        std::copy_n(text.begin(), text.size() / 2, mirror.rbegin());
        text = fits(mirror) ? mirror : text;
    }
    if (pattern.longest > 1 && echoes_ > 0) {
        remember(words_, text, dice_);
    }
    return text;
}

}  // namespace gavel::problems::grammar
