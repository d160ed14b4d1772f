#include "problems/calls/rules/shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "problems/calls/rules/flat_text.hpp"
#include "support/strings.hpp"

namespace gavel::problems::calls {
namespace {

using Sightings = std::span<const Sighting>;

// Points, edges and dates. A longer tuple whose items are alike is a list.
constexpr std::size_t widest_record = 4;
// Rows are equally long by chance in fewer tables than this, and texts more easily still.
constexpr std::ptrdiff_t least_tables = 2, least_tables_of_text = 3;
// Of keywords, at most one use in so many is the only one.
constexpr std::size_t uses_per_lone_keyword = 3;

// Values of one family can share a shape.
enum class Family { constant, number, text, sequence, map };

Family family_of(const Value& value) {
    if (value.is_number()) {
        return value.kind == Value::Kind::integer || std::isfinite(value.real()) ? Family::number : Family::constant;
    }
    if (value.has_items()) {
        return value.kind == Value::Kind::map ? Family::map : Family::sequence;
    }
    return value.kind == Value::Kind::text ? Family::text : Family::constant;
}

template <typename Holds>
bool holds_for_all(Sightings sightings, const Holds& holds) {
    return std::ranges::all_of(sightings, holds, &Sighting::value);
}

template <typename T>
void add_once(std::vector<T>& all, const T& one) {
    if (std::ranges::find(all, one) == all.end()) {
        all.push_back(one);
    }
}

// All the items, or those in one place.
std::vector<Sighting> items_of(Sightings sightings, std::optional<std::size_t> place = {}) {
    std::vector<Sighting> items;
    for (const auto& [value, test, sample] : sightings) {
        for (const Value& item : place ? std::span{value.items}.subspan(*place, 1) : std::span{value.items}) {
            items.push_back({item, test, sample});
        }
    }
    return items;
}

// As the value that is sought in a list, or a place in a text.
bool is_found_in(const Value& part, const Value& whole) {
    if (whole.kind == Value::Kind::text) {
        return part.integer() >= 0 && part.integer() <= std::ssize(whole.scalar);
    }
    return std::ranges::any_of(whole.items, [&](const Value& item) {
        return (whole.kind == Value::Kind::map ? item.items.front() : item) == part;
    });
}

// A grammar ties a value only to those before it.
std::vector<std::size_t> order_of_parts(Sightings sightings) {
    std::vector<std::size_t> order(sightings.front().value.items.size());
    std::iota(order.begin(), order.end(), 0);
    const auto leads = [&](std::size_t part) {
        for (std::size_t later = part + 1; later < order.size(); ++later) {
            if (holds_for_all(sightings,
                              [&](const Value& all) { return is_found_in(all.items[part], all.items[later]); })) {
                return false;
            }
        }
        return true;
    };
    std::ranges::sort(order, {}, [&](std::size_t part) { return std::pair{!leads(part), part}; });
    return order;
}

bool is_record(Sightings sightings, bool nested) {
    const Value& first = sightings.front().value;
    if (!holds_for_all(sightings, [&](const Value& value) { return value.items.size() == first.items.size(); })) {
        return false;
    }
    if (first.items.empty() || first.kind == Value::Kind::set) {
        return first.items.empty();
    }
    if (first.kind == Value::Kind::map) {
        const auto key = [](const Value& pair) -> const Value& { return pair.items.front(); };
        return sightings.size() > 1 && holds_for_all(sightings, [&](const Value& value) {
                   return std::ranges::equal(value.items, first.items, {}, key, key);
               });
    }
    const bool unlike = std::ranges::adjacent_find(first.items, std::not_equal_to{}, family_of) != first.items.end();
    const bool in_columns = holds_for_all(sightings, [&](const Value& value) {
        return std::ranges::equal(value.items, first.items, {}, family_of, family_of);
    });
    return (unlike && in_columns && sightings.size() > 1) ||
           (first.items.size() <= widest_record && (nested || first.kind == Value::Kind::tuple));
}

bool are_rectangular(Sightings lists, const Shape& item) {
    const auto tables = std::ranges::count_if(
        lists, [](const Sighting& list) { return list.value.items.size() > 1 && length_of(list.value.items[0]) > 1; });
    const auto is_even = [](const Value& list) {
        return std::ranges::adjacent_find(list.items, std::not_equal_to{}, length_of) == list.items.end();
    };
    return ((item.kind == Shape::Kind::list && tables >= least_tables) ||
            (item.kind == Shape::Kind::text && tables >= least_tables_of_text)) &&
           holds_for_all(lists, is_even);
}

// Whether the words are keywords or groups of brackets, which a pattern for the whole text would lose.
bool have_words_of_their_own(Sightings texts, Sightings words) {
    std::map<std::string_view, std::size_t> uses;
    for (const Sighting& word : words) {
        ++uses[word.value.scalar];
    }
    const std::size_t lone = std::ranges::count_if(uses, [](const auto& word) { return word.second == 1; });
    const auto is_brackets = [](const Value& word) {
        return word.scalar.find_first_not_of("()[]{}") == std::string::npos;
    };
    return words.size() > texts.size() && !uses.contains("") &&
           (lone * uses_per_lone_keyword <= words.size() || holds_for_all(words, is_brackets));
}

RuledShape with_rules(Shape shape, Sightings sightings, const GivenBounds& bounds) {
    RuledShape ruled{.shape = std::move(shape)};
    const grammar::Layout layout = layout_of(ruled.shape);
    if (layout.parts.empty()) {
        return ruled;
    }
    std::vector<grammar::Excerpt> excerpts;
    std::set<std::pair<std::string, std::size_t>> seen;
    for (const auto& [value, test, sample] : sightings) {
        const auto text = flattened(ruled.shape, value, [](const Shape&, const Value&) { return true; });
        if (text && seen.emplace(*text, test).second) {
            excerpts.push_back({*text, test, sample});
        }
    }
    ruled.inference = unless_refused([&] { return grammar::infer_rules(excerpts, layout, bounds); });
    ruled.understood = ruled.inference.has_value();
    return ruled;
}

// `depth` counts the lists around the values.
Shape shape_of(Sightings sightings, const std::string& name, std::size_t depth);

Shape tuple_shape(Sightings sightings, std::span<const std::string> names, std::size_t depth) {
    Shape shape{.kind = Shape::Kind::record, .kinds = {Value::Kind::tuple}, .order = order_of_parts(sightings)};
    for (std::size_t i = 0; i < names.size(); ++i) {
        shape.parts.push_back(shape_of(items_of(sightings, i), names[i], depth));
    }
    return shape;
}

std::string index_at(std::size_t depth) {
    return depth == 0 ? "i" : depth == 1 ? "j" : fmt::format("i{}", depth + 1);
}

Shape container_shape(Sightings sightings, const std::string& name, std::size_t depth) {
    const Value& first = sightings.front().value;
    const bool is_map = first.kind == Value::Kind::map;
    const auto part_shape = [&](Sightings items, const std::string& index, std::size_t lists) {
        const auto named = [&](std::string_view part) { return fmt::format("{}{}[{}]", name, part, index); };
        return is_map ? tuple_shape(items, std::array{named(".keys"), named(".values")}, lists)
                      : shape_of(items, named(""), lists);
    };
    if (is_record(sightings, depth > 0)) {
        Shape shape{.kind = Shape::Kind::record, .order = order_of_parts(sightings)};
        for (std::size_t i = 0; i < first.items.size(); ++i) {
            shape.parts.push_back(part_shape(items_of(sightings, i), std::to_string(i), depth));
        }
        return shape;
    }
    Shape shape{.kind = Shape::Kind::list};
    shape.parts.push_back(part_shape(items_of(sightings), index_at(depth), depth + 1));
    shape.rectangular = are_rectangular(sightings, shape.parts.front());
    return shape;
}

Shape text_shape(Sightings sightings, const std::string& name, std::size_t depth) {
    std::vector<Sighting> split;
    std::vector<std::string_view> texts;
    for (const auto& [value, test, sample] : sightings) {
        split.push_back({words_in(value.scalar), test, sample});
        texts.emplace_back(value.scalar);
    }
    if (const auto words = items_of(split); have_words_of_their_own(sightings, words)) {
        return {.kind = Shape::Kind::words,
                .parts = {shape_of(words, fmt::format("{}.words[{}]", name, index_at(depth)), depth + 1)}};
    }
    return {.kind = Shape::Kind::text, .stand_ins = StandIns{texts}};
}

Shape choice_shape(const std::map<Family, std::vector<Sighting>>& families, const std::string& name,
                   std::size_t depth) {
    Shape shape;
    for (const auto& [family, members] : families) {
        if (family != Family::constant) {
            shape.alternatives.push_back(with_rules(shape_of(members, name, depth), members, {}));
            continue;
        }
        for (const Sighting& member : members) {
            add_once(shape.constants, member.value);
        }
    }
    return shape;
}

Shape shape_of(Sightings sightings, const std::string& name, std::size_t depth) {
    std::map<Family, std::vector<Sighting>> families;
    const bool all_empty = holds_for_all(sightings, [](const Value& value) { return value == Value::of_text(""); });
    for (const Sighting& sighting : sightings) {
        families[all_empty ? Family::constant : family_of(sighting.value)].push_back(sighting);
    }
    const Family family = families.size() == 1 ? families.begin()->first : Family::constant;
    Shape shape = family == Family::constant ? choice_shape(families, name, depth)
                  : family == Family::number ? Shape{.kind = Shape::Kind::number}
                  : family == Family::text   ? text_shape(sightings, name, depth)
                                             : container_shape(sightings, name, depth);
    shape.name = name;
    for (const Sighting& sighting : sightings) {
        add_once(shape.kinds, sighting.value.kind);
    }
    return shape;
}

}  // namespace

RuledShape infer_arguments(std::span<const Sighting> sightings, std::span<const std::string> names,
                           const GivenBounds& bounds) {
    return with_rules(tuple_shape(sightings, names, 0), sightings, bounds);
}

Value words_in(std::string_view text) {
    Value words = Value::of_items(Value::Kind::list, {});
    const bool ends_with_space = text.ends_with(' ');
    while (!text.empty()) {
        words.items.push_back(Value::of_text(std::string{take_until(text, " ")}));
    }
    if (ends_with_space) {
        words.items.push_back(Value::of_text(""));
    }
    return words;
}

}  // namespace gavel::problems::calls
