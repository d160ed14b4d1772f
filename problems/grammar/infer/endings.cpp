#include <algorithm>
#include <ranges>
#include <set>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/value.hpp"
#include "support/refusal.hpp"

namespace gavel::problems::grammar {
namespace {

// A header is seldom wider, so two tests are enough to believe in one this narrow.
constexpr std::size_t widest_usual_header = 2;
// Rounds of a single line may be the items of one list, which can need a few.
constexpr int fewest_one_line_cases = 3;

// Whether lines of any width all start with one of the same width, which is then a header.
bool starts_differently(const Node& loop) {
    const Node& list = *loop.children[0]->children.back();
    if (loop.children.size() > 1 || list.kind != Node::Kind::open) {
        return false;
    }
    const Instances lines = list.instances();
    std::set<std::size_t> widths;
    for (const Node::Rows& rows : loop.instances()) {
        widths.insert(rows.size() > 0 ? lines[rows.begin].size() : 0);
    }
    return widths.size() == 1 && (loop.scope->owners.size() >= least_evidence ||
                                  (loop.scope->owners.size() == 2 && *widths.begin() <= widest_usual_header));
}

void find_ending(Table& table, Node& loop, const Instances& instances) {
    const auto [fewest, most] = std::ranges::minmax(instances, {}, &Node::Rows::size);
    Interval& rounds =
        loop.loop.rounds = {static_cast<std::int64_t>(fewest.size()), static_cast<std::int64_t>(most.size())};
    // No value says how many cases there are, so a few must do unless every test has the same number.
    const bool cases = loop.kind == Node::Kind::until_end || loop.kind == Node::Kind::until_sentinel;
    if (cases && (rounds.low < rounds.high || instances.size() == 1)) {
        rounds.low = std::min<std::int64_t>(rounds.low, loop.children.size() > 1 ? 1 : fewest_one_line_cases);
    }
    const bool ragged = std::ranges::any_of(
        loop.children, [](const Node* line) { return line->row && line->row->tail == Row::Tail::open; });
    if (loop.kind == Node::Kind::until_end && ragged && (loop.scope->children.size() > 1 || starts_differently(loop))) {
        throw bad_input("The tests have lines whose layout is not clear.");
    }
    if (loop.kind != Node::Kind::until_sentinel) {
        return;
    }
    const Node& line = *loop.children[0];
    const std::vector<Node*> fields = table.fields();
    const Node& first = **std::ranges::find_if(fields, [&](const Node* field) { return field->is_within(&loop); });
    loop.loop.reads_sentinel =
        std::ranges::any_of(std::views::iota(std::size_t{0}, first.values.size()),
                            [&](std::size_t row) { return table.word(first, row).starts_with(loop.word[0]); });
    std::string_view words = loop.word;
    const auto could_read = [&](const Node* field) {
        const std::string_view word = field->kind == Node::Kind::text ? std::exchange(words, {}) : take_word(words);
        return field->is_field() && !word.empty() && (field->is_word() || plain_integer(word));
    };
    if (loop.loop.reads_sentinel &&
        (line.kind != Node::Kind::line || !std::ranges::all_of(line.children, could_read) || !words.empty())) {
        throw bad_input("The last line of the tests cannot be told from a case.");
    }
}

}  // namespace

void find_endings(Table& table) {
    for (Node* loop : table.nodes()) {
        if (loop->is_loop()) {
            find_ending(table, *loop, loop->instances());
        }
    }
}

}  // namespace gavel::problems::grammar
