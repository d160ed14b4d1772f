#include <fmt/ranges.h>

#include <algorithm>

#include "problems/grammar/infer/pieces.hpp"
#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/infer/script.hpp"
#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {
namespace {

using Bound = FieldFacts::Bound;

class Printer {
public:
    explicit Printer(Table& table) : table_{table}, out_{table, Script::Audience::machine} {}

    std::string text() && {
        out_.line("# Inferred from the tests. Correct whatever is narrower or wider than the statement.");
        print_children(table_.root());
        if (table_.layout().surplus) {
            out_.line("# Some tests go on past this point, which may be a mistake in them.");
            out_.word(R"(REGEX(".*"))");
            out_.generate(R"(REGEX(""))");
        }
        out_.line("EOF");
        return std::move(out_).text();
    }

private:
    void print_children(const Node& node, std::size_t first = 0) {
        for (const Node* child : std::span{node.children}.subspan(first)) {
            if (child->kind == Node::Kind::line) {
                print_line(*child);
            } else {
                print_loop(*child);
            }
        }
    }

    void print_line(const Node& line) {
        for (const Node* child : line.children) {
            const bool first = child == line.children[0];
            if (child->is_loop()) {
                print_list(*child, first, line.row->foot > 0);
            } else if (child->kind == Node::Kind::choice) {
                print_choice(*line.children[0], *child);
            } else {
                // After a list that may be empty, there may be nothing to separate.
                out_.word(first || (line.row->head == 0 && child == line.children[1]) ? "" : "SPACE");
                if (child->kind != Node::Kind::tag) {
                    print_field(*child);
                }
            }
        }
        if (table_.layout().flowing) {
            out_.word(R"(REGEX("[ \t\n]+"))");
            out_.generate(R"(REGEX("\n"))");
        } else {
            out_.word("NEWLINE");
            out_.end_line();
        }
    }

    void print_list(const Node& list, bool first, bool has_foot) {
        const bool followed = list.kind == Node::Kind::closed || (first && has_foot);
        begin_loop(list, first && !followed ? ", SPACE" : "");
        for (const Node* field : list.children) {
            out_.word(!first || field != list.children[0] ? "SPACE" : "");
            print_field(*field);
        }
        out_.word(followed ? "SPACE" : "");
        end_loop(list);
    }

    void print_choice(const Node& tag, const Node& choice) {
        std::vector<std::string> tags;
        std::ranges::transform(choice.children, std::back_inserter(tags),
                               [](const Node* variant) { return literal_pattern(variant->word); });
        out_.word(
            fmt::format("REGEX({}, {})", string_literal(fmt::format("{}", fmt::join(tags, "|"))), out_.name(tag)));
        if (const std::string& generated = tag.facts.generated_pattern; !generated.empty()) {
            out_.generate(fmt::format("REGEX({})", string_literal(generated)));
        }
        const auto& stock = choice.loop.stock;
        for (std::size_t i = 0; i < choice.children.size(); ++i) {
            const Node& variant = *choice.children[i];
            const bool needs = stock && std::ranges::count(stock->need_some, i) > 0,
                       moves = stock && (i == stock->adds || i == stock->removes);
            if (variant.children.empty() && !needs && !moves) {
                continue;
            }
            out_.open(fmt::format("IF({} == {})", out_.name(tag), string_literal(variant.word)));
            if (needs) {
                out_.line(fmt::format("ASSERT({} > 0)", out_.helper("stock", choice)));
            }
            if (moves) {
                out_.line(
                    fmt::format("SET({0} = {0} {1} 1)", out_.helper("stock", choice), i == stock->adds ? '+' : '-'));
            }
            for (const Node* field : variant.children) {
                out_.word("SPACE");
                print_field(*field);
            }
            out_.close();
        }
    }

    void print_loop(const Node& loop) {
        begin_loop(loop, "");
        if (loop.loop.reads_sentinel) {
            print_sentinel_test(loop);
            print_children(loop, 1);
            out_.close();
        } else {
            print_children(loop);
        }
        end_loop(loop);
    }

    // Reads a line that is either the sentinel or the start of a case, and opens the branch for the case.
    void print_sentinel_test(const Node& loop) {
        std::vector<std::string> tests;
        std::string_view words = loop.word;
        for (const Node* field : loop.children[0]->children) {
            const std::string_view word = field->kind == Node::Kind::text ? words : take_word(words);
            FieldFacts facts = field->facts;
            if (field->is_word()) {
                facts.pattern += "|" + literal_pattern(word);
                facts.generated_pattern += facts.generated_pattern.empty() ? "" : "|" + literal_pattern(word);
            } else {
                const std::int64_t value = (Value::of_integer(word) * Value{10}.to_the(facts.scale)).clamped();
                for (Interval* range : {&facts.stated, &facts.generated}) {
                    *range = {std::min(range->low, value), std::max(range->high, value)};
                }
                facts.decimals.low = 0;
            }
            out_.word(tests.empty() ? "" : "SPACE");
            print_read(*field, facts, std::nullopt, std::nullopt);
            tests.push_back(fmt::format("{} == {}", out_.value(*field),
                                        field->is_word() ? string_literal(word) : std::string{word}));
        }
        out_.word("NEWLINE");
        out_.open(fmt::format("IF({})", fmt::join(tests, " && ")));
        out_.line(fmt::format("SET({} = 0)", out_.helper("more", loop)));
        out_.otherwise();
        for (const Node* field : loop.children[0]->children) {
            if (const FieldFacts& facts = field->facts; !field->is_word()) {
                out_.line(fmt::format("ASSERT({0} >= {1} && {0} <= {2})", out_.value(*field),
                                      scaled_number(facts.stated.low, facts.scale),
                                      scaled_number(facts.stated.high, facts.scale)));
            }
            print_rules(*field, std::nullopt, std::nullopt);
        }
    }

    void begin_loop(const Node& loop, std::string_view separator) {
        for (const Node* node : table_.nodes()) {
            if (node->scope == &loop && out_.is_array(*node) && loop.scope->scope) {
                out_.line(fmt::format("UNSET({})", out_.name(*node)));
            }
            if (node->scope == &loop && (node->facts.total || node->loop.stock)) {
                out_.line(fmt::format("SET({} = 0)", out_.helper(node->loop.stock ? "stock" : "total", *node)));
            }
            if (node->facts.grid && node->facts.grid->around == &loop) {
                print_grid_start(out_, *node);
            }
        }
        print_graph_start(out_, loop);
        if (loop.loop.reads_sentinel) {
            out_.line(fmt::format("SET({} = 1)", out_.helper("more", loop)));
        }
        const std::string condition = loop.kind == Node::Kind::counted     ? out_.count(loop)
                                      : loop.kind == Node::Kind::until_end ? "!ISEOF"
                                      : loop.loop.reads_sentinel           ? out_.helper("more", loop) + " == 1"
                                      : loop.kind == Node::Kind::open
                                          ? R"(!MATCH("\n"))"
                                          : fmt::format("!MATCH({})", string_literal(loop.word.substr(0, 1)));
        out_.open_loop(loop, condition + std::string{separator});
    }

    void end_loop(const Node& loop) {
        print_graph_edge(out_, loop);
        out_.close();
        const auto [fewest, most] = loop.loop.rounds;
        if (const int extra = loop.loop.reads_sentinel; loop.kind != Node::Kind::counted) {
            out_.line(fmt::format("ASSERT({0} >= {1} && {0} <= {2})", out_.round(loop), fewest + extra, most + extra));
        }
        for (const auto& group : loop.loop.unique) {
            std::vector<std::string> names;
            std::ranges::transform(group, std::back_inserter(names),
                                   [&](const Node* field) { return out_.name(*field); });
            print_unique(out_, loop, fmt::format("{}", fmt::join(names, ", ")));
        }
        if (loop.loop.graph) {
            print_graph_end(out_, loop);
        }
        for (const Node* field : table_.fields()) {
            if (field->facts.grid && field->facts.grid->around == &loop) {
                print_grid_end(out_, *field);
            }
        }
        if (!loop.word.empty() && !loop.loop.reads_sentinel) {
            out_.word(fmt::format("STRING({}){}", string_literal(loop.word),
                                  loop.kind == Node::Kind::closed ? "" : " NEWLINE"));
            out_.end_line();
        }
    }

    void print_field(const Node& field) {
        if (field.facts.grid && field.is_word()) {
            print_grid_row(out_, field);
            return;
        }
        const auto &low = field.facts.floor, &high = field.facts.ceiling;
        print_read(field, field.facts, low, high);
        print_rules(field, low, high);
        if (field.facts.grid) {
            print_grid_cell(out_, field);
        }
    }

    void print_read(const Node& field, const FieldFacts& facts, const std::optional<Bound>& low,
                    const std::optional<Bound>& high) {
        const std::string target = out_.value(field);
        if (field.is_word()) {
            out_.word(fmt::format("REGEX({}, {})", string_literal(facts.pattern), target));
            out_.generate(facts.generated_pattern.empty()
                              ? ""
                              : fmt::format("REGEX({})", string_literal(facts.generated_pattern)));
            return;
        }
        const auto range = [&](const Interval& interval, const std::string& least) {
            return fmt::format(
                "{}({}, {}{}", field.is_integer() ? "INT" : "FLOATP",
                !least.empty() ? least
                : low          ? out_.bound(*low)
                               : scaled_number(interval.low, facts.scale),
                high ? out_.bound(*high) : scaled_number(interval.high, facts.scale),
                field.is_integer() ? "" : fmt::format(", {}, {}", facts.decimals.low, facts.decimals.high));
        };
        // No short program tells that a graph has no cycle, but edges that lead upwards make none.
        const auto& graph = field.scope->loop.graph;
        const bool upwards = graph && graph->acyclic && graph->to == &field;
        const std::string stated = range(facts.stated, ""),
                          generated = range(facts.generated, upwards ? out_.value(*graph->from) + " + 1" : "");
        out_.word(fmt::format("{}, {}{})", stated, target, field.is_integer() ? "" : ", FIXED"));
        out_.generate(generated == stated ? "" : generated + ")");
    }

    void print_rules(const Node& field, const std::optional<Bound>& low, const std::optional<Bound>& high) {
        const FieldFacts& facts = field.facts;
        const std::string value = out_.value(field), measure = out_.bound({&field, 0});
        std::vector<std::string> rules;
        const auto equal = equal_bound(facts);
        if (equal && !(low && high && low->other == equal->other && high->other == equal->other)) {
            rules.push_back(fmt::format("{} == {}", measure, out_.bound(*equal)));
        } else if (field.is_word() && !facts.pattern_bounds_length) {
            rules.push_back(fmt::format("{0} >= {1} && {0} <= {2}", measure, facts.seen.low, facts.seen.high));
        }
        for (const bool upper : {false, true}) {
            for (const Bound& bound : upper ? facts.at_most : facts.at_least) {
                if (const auto& stated = upper ? high : low; !equal && !(stated && stated->other == bound.other)) {
                    rules.push_back(fmt::format("{} {} {}", measure, upper ? "<=" : ">=", out_.bound(bound)));
                }
            }
        }
        if (facts.drawn_from) {
            rules.push_back(fmt::format("INARRAY({}, {})", value, out_.name(*facts.drawn_from)));
        }
        for (const FieldFacts::Rule& rule : facts.rules) {
            if (rule.where.empty()) {
                rules.push_back(out_.filled(rule.test, field, rule.others));
            }
        }
        if (!rules.empty()) {
            out_.word(fmt::format("ASSERT({})", fmt::join(rules, " && ")));
        }
        for (const FieldFacts::Rule& rule : facts.rules) {
            if (!rule.where.empty()) {
                out_.line(out_.filled(fmt::format("IF({}) ASSERT({}) END", rule.where, rule.test), field, rule.others));
            }
        }
        if (facts.prime) {
            out_.line(fmt::format("SET({0} = 2) WHILE({0} * {0} <= {1}) ASSERT({1} % {0} != 0) SET({0} = {0} + 1) END",
                                  out_.helper("divisor", field), value));
        }
        if (!facts.order.empty()) {
            const std::string previous = out_.helper("previous", field);
            out_.line(
                fmt::format("IF({} > 0) ASSERT({} {} {}) END", out_.round(*field.scope), value, facts.order, previous));
            out_.line(fmt::format("SET({} = {})", previous, value));
        }
        if (facts.total) {
            print_total(out_, field);
        }
    }

    Table& table_;
    Script out_;
};

}  // namespace

std::string as_checktestdata(Table& table) {
    return Printer{table}.text();
}

}  // namespace gavel::problems::grammar
