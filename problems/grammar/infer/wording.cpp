// The facts of a table as sentences for a teacher, with the names that its Checktestdata has.
#include <fmt/ranges.h>

#include <algorithm>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/infer/script.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::problems::grammar {
namespace {

constexpr std::size_t longest_example = 40;

Message listed(const std::vector<Message>& parts) {
    Message whole = parts.at(0);
    for (const Message& part : std::span{parts}.subspan(1)) {
        whole = say("{0}, {1}", whole, part);
    }
    return whole;
}

Message quoted_text(std::string_view text) {
    return as_message(one_line(valid_utf8(cut_to(text, longest_example))));
}

// A test in Checktestdata, as it is written in school.
Message as_formula(std::string test) {
    for (const auto& [code, sign] : {std::pair{"==", "="}, {"!=", "≠"}, {"<=", "≤"}, {">=", "≥"}, {"*", "×"}}) {
        test = replaced(test, code, sign);
    }
    std::string_view rest = test;
    rest = rest.starts_with('(') && rest.ends_with(')') ? rest.substr(1, rest.size() - 2) : rest;
    Message formula = as_message(take_until(rest, " || "));
    while (!rest.empty()) {
        formula = say("{0} or {1}", formula, take_until(rest, " || "));
    }
    return formula;
}

class Wording {
public:
    explicit Wording(Table& table) : table_{table}, script_{table, Script::Audience::teacher} {}

    std::vector<InputRule> rules() && {
        table_.layout().known ? word_values(table_.root()) : word_children(table_.root());
        return std::move(rules_);
    }

private:
    using Bound = FieldFacts::Bound;

    InputRule& add(Message text) { return rules_.emplace_back(InputRule{.depth = depth_, .text = std::move(text)}); }

    [[nodiscard]] Message name(const Node& node) const {
        return as_message(node.is_field() ? script_.name(node) : Script::round(node));
    }

    [[nodiscard]] Message names(std::span<const Node* const> fields) const {
        std::vector<Message> all;
        std::ranges::transform(fields, std::back_inserter(all), [&](const Node* field) { return name(*field); });
        return listed(all);
    }

    [[nodiscard]] Message term(const Bound& bound) const {
        const Node& other = *bound.other;
        if (other.is_loop()) {
            return say("the number of this repeat (the first is {0})", bound.offset);
        }
        const Message base = other.is_word() ? say("the length of {0}", name(other)) : name(other);
        return bound.offset == 0  ? base
               : bound.offset > 0 ? say("{0} + {1}", base, bound.offset)
                                  : say("{0} − {1}", base, -bound.offset);
    }

    [[nodiscard]] Message count(const Node& loop) const {
        return loop.counter && !loop.factor && loop.count.times == 1
                   ? term({loop.counter, loop.count.plus + loop.counter->is_loop()})
                   : as_formula(script_.count(loop));
    }

    void add_range(Message text, const Node& node, const Interval& range) {
        const auto end = [&](const std::optional<Bound>& other, const char* suffix, std::int64_t number) {
            return other ? InputRule::Bound{.value = term(*other)}
                         : InputRule::Bound{node.bounds_name.empty() ? "" : node.bounds_name + suffix,
                                            as_message(scaled_number(number, node.facts.scale))};
        };
        InputRule& rule = add(std::move(text));
        rule.low = end(node.facts.floor, ".min", range.low);
        rule.high = end(node.facts.ceiling, ".max", range.high);
    }

    // Without the lines, which only the judge sees.
    void word_values(const Node& node) {
        for (const Node* child : node.children) {
            child->is_field() ? word_field(*child) : word_values(*child);
        }
        if (node.is_loop()) {
            word_rounds(node);
        }
    }

    void word_children(const Node& node) {
        for (const Node* child : node.children) {
            child->kind == Node::Kind::line ? word_line(*child) : word_loop(*child);
        }
    }

    void word_loop(const Node& loop) {
        add(loop.kind == Node::Kind::counted     ? say("This comes {0} times:", count(loop))
            : loop.kind == Node::Kind::until_end ? say("This repeats until the input ends:")
                                                 : say("This repeats until the line {0}:", quoted_text(loop.word)));
        ++depth_;
        word_children(loop);
        word_rounds(loop);
        --depth_;
    }

    [[nodiscard]] Message part_of_line(const Node& part) const {
        if (!part.is_loop()) {
            return part.is_field() ? name(part) : say("what goes with it");
        }
        const Message group = names({part.children.data(), part.children.size()});
        return part.kind == Node::Kind::counted ? say("{0} ({1} times)", group, count(part))
               : part.kind == Node::Kind::open  ? say("{0} (several times)", group)
                                                : say("{0} (several times, and then {1})", group, part.word);
    }

    void word_line(const Node& line) {
        if (line.children.empty()) {
            add(say("A line is empty."));
            return;
        }
        std::vector<Message> parts;
        std::ranges::transform(line.children, std::back_inserter(parts),
                               [&](const Node* part) { return part_of_line(*part); });
        add(table_.layout().flowing ? say("After a space or a line break comes {0}.", listed(parts))
                                    : say("A line holds {0}.", listed(parts)));
        ++depth_;
        for (const Node* part : line.children) {
            if (part->kind == Node::Kind::choice) {
                word_choice(*part);
            } else if (part->is_loop()) {
                std::ranges::for_each(part->children, [&](const Node* field) { word_field(*field); });
                word_rounds(*part);
            } else if (part->kind != Node::Kind::tag) {
                word_field(*part);
            }
        }
        --depth_;
    }

    void word_choice(const Node& choice) {
        for (const Node* variant : choice.children) {
            const auto& fields = variant->children;
            add(fields.empty() ? say("The command {0} stands alone.", quoted_text(variant->word))
                               : say("The command {0} is followed by {1}.", quoted_text(variant->word),
                                     names({fields.data(), fields.size()})));
            ++depth_;
            std::ranges::for_each(fields, [&](const Node* field) { word_field(*field); });
            --depth_;
        }
        if (const auto& stock = choice.loop.stock) {
            for (const std::size_t needy : stock->need_some) {
                add(say("{0} comes only while something is left of what {1} has added.",
                        quoted_text(choice.children[needy]->word), quoted_text(choice.children[stock->adds]->word)));
            }
        }
    }

    void word_text(const Node& field) {
        const FieldFacts& facts = field.facts;
        if (!facts.keywords.empty()) {
            add(say("{0} is one of these: {1}", name(field),
                    valid_utf8(fmt::to_string(fmt::join(facts.keywords, ", ")))));
            return;
        }
        add(facts.alphabet.empty() ? say("{0} is text of the same form as this: {1}", name(field),
                                         quoted_text(table_.word(field, field.places.size() - 1)))
                                   : say("{0} is made of these characters: {1}", name(field), facts.alphabet));
        if (!equal_bound(facts)) {
            add_range(say("The length of {0}", name(field)), field, facts.seen);
        }
    }

    void word_field(const Node& field) {
        const FieldFacts& facts = field.facts;
        if (field.is_word()) {
            word_text(field);
        } else {
            const auto [fewest, most] = facts.decimals;
            add_range(field.is_integer() ? say("{0} is a whole number", name(field))
                      : fewest == most
                          ? say("{0} is a number with {1} decimal places", name(field), most)
                          : say("{0} is a number with {1} to {2} decimal places", name(field), fewest, most),
                      field, facts.stated);
        }
        word_relations(field);
        for (const FieldFacts::Rule& rule : facts.rules) {
            word_rule(field, rule);
        }
        if (facts.prime) {
            add(say("{0} is a prime.", name(field)));
        }
        word_list(field);
        if (facts.grid) {
            word_grid(field, *facts.grid);
        }
    }

    void word_relations(const Node& field) {
        const FieldFacts& facts = field.facts;
        const Message measure = term({&field, 0});
        if (const auto equal = equal_bound(facts)) {
            add(say("Always {0} = {1}.", measure, term(*equal)));
            return;
        }
        for (const Bound& bound : facts.at_least) {
            if (!facts.floor || facts.floor->other != bound.other) {
                add(say("Always {0} ≥ {1}.", measure, term(bound)));
            }
        }
        for (const Bound& bound : facts.at_most) {
            if (!facts.ceiling || facts.ceiling->other != bound.other) {
                add(say("Always {0} ≤ {1}.", measure, term(bound)));
            }
        }
    }

    void word_rule(const Node& field, const FieldFacts::Rule& rule) {
        if (!rule.words.empty()) {
            Message sentence{.pattern = std::string{rule.words}, .arguments = {name(field)}};
            std::ranges::transform(rule.others, std::back_inserter(sentence.arguments),
                                   [&](const Node* other) { return name(*other); });
            add(std::move(sentence));
            return;
        }
        const Message formula = as_formula(script_.filled(rule.test, field, rule.others));
        add(rule.where.empty()                           ? say("Always {0}.", formula)
            : rule.where.find("$n") == std::string::npos ? say("The first time, {0}.", formula)
                                                         : say("The last time, {0}.", formula));
    }

    void word_list(const Node& field) {
        const FieldFacts& facts = field.facts;
        if (facts.drawn_from) {
            add(say("{0} is one of the earlier {1}.", name(field), name(*facts.drawn_from)));
        }
        if (!facts.order.empty()) {
            add(facts.order == ">"    ? say("Each {0} is larger than the one before.", name(field))
                : facts.order == ">=" ? say("No {0} is smaller than the one before.", name(field))
                : facts.order == "<"  ? say("Each {0} is smaller than the one before.", name(field))
                                      : say("No {0} is larger than the one before.", name(field)));
        }
        if (const auto& total = facts.total) {
            const Message whole = total->whole ? name(*total->whole) : as_message(total->constant);
            add(total->exact ? say("All {0} add up to {1}.", name(field), whole)
                             : say("All {0} add up to at most {1}.", name(field), whole));
        }
    }

    void word_grid(const Node& field, const GridFacts& grid) {
        const auto cell = [&](std::int64_t value) {
            return field.is_word() ? quoted_text(std::string{static_cast<char>(value)}) : as_message(value);
        };
        for (const auto& [value, pattern] :
             {std::pair{grid.border, translatable("Every cell on the border is {0}.")},
              {grid.diagonal, translatable("Every cell on the diagonal is {0}.")},
              {grid.least_off_diagonal, translatable("Every cell off the diagonal is at least {0}.")},
              {grid.first, translatable("The first cell is {0}.")},
              {grid.last, translatable("The last cell is {0}.")}}) {
            if (value) {
                add(say(pattern, cell(*value)));
            }
        }
        for (const std::int64_t value : grid.never_on_border) {
            add(say("No cell on the border is {0}.", cell(value)));
        }
        if (grid.symmetric) {
            add(say("The table is symmetric about its diagonal."));
        }
        for (const auto& [values, least, most] : grid.tallies) {
            std::vector<Message> cells;
            std::ranges::transform(values, std::back_inserter(cells), cell);
            InputRule& rule = add(say("The number of cells with {0}", listed(cells)));
            rule.low = {.value = as_message(least)};
            rule.high = most ? std::optional{InputRule::Bound{.value = as_message(*most)}} : std::nullopt;
        }
    }

    // What holds of all the rounds together.
    void word_rounds(const Node& loop) {
        const LoopFacts& facts = loop.loop;
        if (loop.kind != Node::Kind::counted) {
            add_range(say("The number of repeats"), loop, facts.rounds);
        }
        for (const auto& group : facts.unique) {
            add(say("The same {0} never comes twice.", names(group)));
        }
        if (facts.parent) {
            add(say("{0} names a parent, and following the parents never leads round in a circle.",
                    name(*facts.parent->other)));
        }
        if (const auto& graph = facts.graph) {
            add(say("{0} and {1} are the ends of an edge in a graph of {2} vertices.", name(*graph->from),
                    name(*graph->to), name(*graph->vertices)));
            for (const auto& [holds, pattern] :
                 {std::pair{graph->simple, translatable("No edge comes twice, in either direction.")},
                  {graph->forest || graph->acyclic, translatable("The edges form no cycle.")},
                  {graph->connected, translatable("The graph is connected.")},
                  {graph->ends_connected, translatable("The first vertex is connected to the last.")}}) {
                if (holds) {
                    add(say(pattern));
                }
            }
        }
    }

    Table& table_;
    const Script script_;
    std::vector<InputRule> rules_;
    int depth_ = 0;
};

}  // namespace

std::vector<InputRule> in_words(Table& table) {
    return Wording{table}.rules();
}

}  // namespace gavel::problems::grammar
