#include <algorithm>
#include <set>

#include "problems/grammar/infer/rules.hpp"

namespace gavel::problems::grammar {
namespace {

// Values are counted only where there are so few kinds of them.
constexpr std::size_t most_tallied = 10;
// To check symmetry, a grammar keeps every cell.
constexpr std::size_t largest_symmetric = 1'500;
// A narrower grid is all border, and one needs some room inside to show what avoids the border.
constexpr std::size_t narrowest_with_inside = 3, narrowest_with_room = 5;
// Cells that must agree before a value is taken as fixed there: the border of 3 by 3, two diagonals, two corners.
constexpr std::size_t least_border_cells = 8, least_diagonal_cells = 4, least_corners = 2;
// A start, a goal or a pair of portals. In a smaller grid every value is that rare.
constexpr std::size_t least_tallied_cells = 6;
constexpr std::int32_t most_of_a_rare_value = 2;
// The tables of calls are so small that more kinds of values are rare by chance.
constexpr std::size_t most_markers_in_a_call = 2;

// A rule may name it without giving a test away.
bool is_small_value(std::int64_t value) {
    return value > -least_large && value < least_large;
}

// Whether all the values that it is shown are one.
class Constant {
public:
    void see(std::int64_t value) {
        broken_ = broken_ || (seen_ > 0 && value != value_);
        value_ = value;
        ++seen_;
    }
    [[nodiscard]] std::optional<std::int64_t> after(std::size_t sightings) const {
        return !broken_ && seen_ >= sightings && is_small_value(value_) ? std::optional{value_} : std::nullopt;
    }

private:
    std::int64_t value_ = 0;
    std::size_t seen_ = 0;
    bool broken_ = false;
};

class GridSurvey {
public:
    template <typename Cell>
    void see(std::size_t height, std::size_t width, const Cell& cell) {
        if (height * width == 0) {
            tallies_.emplace_back();
            return;
        }
        first_.see(cell(0, 0));
        last_.see(cell(height - 1, width - 1));
        square_ = square_ && height == width;
        symmetric_ = symmetric_ && square_ && height <= largest_symmetric;
        widest_ = std::max(widest_, std::min(height, width));
        largest_ = std::max(largest_, height * width);
        auto& tally = tallies_.emplace_back();
        for (std::size_t i = 0; i < height; ++i) {
            for (std::size_t j = 0; j < width; ++j) {
                const std::int64_t value = cell(i, j);
                if (i == 0 || j == 0 || i + 1 == height || j + 1 == width) {
                    border_.see(value);
                    on_border_.insert(on_border_.size() <= most_tallied ? value : *on_border_.begin());
                }
                if (i == j) {
                    diagonal_.see(value);
                } else {
                    least_off_diagonal_ = std::min(least_off_diagonal_, value);
                }
                symmetric_ = symmetric_ && (j >= i || value == cell(j, i));
                count(value, tally);
            }
        }
    }

    [[nodiscard]] std::optional<GridFacts> facts(const Node* rows, bool numbers) const {
        GridFacts facts{.rows = rows, .around = rows};
        if (values_.size() < 2) {
            return std::nullopt;
        }
        if (rows && widest_ >= narrowest_with_inside) {
            facts.border = border_.after(least_border_cells);
            facts.diagonal = square_ && !facts.border ? diagonal_.after(least_diagonal_cells) : std::nullopt;
            facts.symmetric = symmetric_;
            if (!facts.border && !numbers && values_.size() <= most_tallied) {
                std::ranges::copy_if(values_, std::back_inserter(facts.never_on_border), [&](std::int64_t value) {
                    return !on_border_.contains(value) && widest_ >= narrowest_with_room;
                });
            }
        }
        if (rows && !facts.border && !facts.diagonal && values_.size() <= most_tallied) {
            facts.first = first_.after(least_corners);
            facts.last = last_.after(least_corners);
        }
        if (numbers && facts.diagonal && least_off_diagonal_ > *facts.diagonal) {
            facts.least_off_diagonal = *facts.diagonal + 1;
        }
        for (std::size_t kind = 0;
             values_.size() <= most_tallied && kind < values_.size() && largest_ >= least_tallied_cells; ++kind) {
            const auto [least, most] =
                std::ranges::minmax(tallies_, {}, [&](const Tally& tally) { return tally[kind]; });
            const bool rare = most[kind] <= most_of_a_rare_value &&
                              (tallies_.size() >= least_evidence || least[kind] > 0) &&
                              (rows || least[kind] == most[kind]);
            const std::optional value = values_[kind];
            if (rare && is_small_value(*value)) {
                facts.tallies.push_back({{*value}, least[kind], most[kind]});
            } else if (rows && !numbers && least[kind] > 0 && value != facts.border && value != facts.first) {
                facts.tallies.push_back({{*value}, 1, std::nullopt});
            }
        }
        // If every kind is rare, they are just values.
        if (std::ranges::count_if(facts.tallies, [](const auto& tally) { return tally.most.has_value(); }) ==
            std::ssize(values_)) {
            facts.tallies.clear();
        }
        join_alternatives(facts.tallies);
        const bool any = facts.border || facts.diagonal || facts.first || facts.last || facts.symmetric ||
                         !facts.never_on_border.empty() || !facts.tallies.empty();
        return any ? std::optional{facts} : std::nullopt;
    }

private:
    using Tally = std::array<std::int32_t, most_tallied + 1>;

    // One start cell may be any of several arrows.
    void join_alternatives(std::vector<GridFacts::Tally>& tallies) const {
        const auto is_optional = [](const GridFacts::Tally& tally) { return tally.least == 0 && tally.most == 1; };
        GridFacts::Tally joint{.least = 1, .most = 1};
        for (const GridFacts::Tally& tally : tallies) {
            joint.values.insert(joint.values.end(), is_optional(tally), tally.values[0]);
        }
        const auto has_one = [&](const Tally& grid) {
            return std::ranges::count_if(joint.values, [&](std::int64_t value) {
                       return grid[std::ranges::find(values_, value) - values_.begin()] > 0;
                   }) == 1;
        };
        if (std::ranges::all_of(tallies_, has_one)) {
            std::erase_if(tallies, is_optional);
            tallies.push_back(std::move(joint));
        }
    }

    void count(std::int64_t value, Tally& tally) {
        if (values_.size() <= most_tallied) {
            const auto kind = static_cast<std::size_t>(std::ranges::find(values_, value) - values_.begin());
            if (kind == values_.size()) {
                values_.push_back(value);
            }
            ++tally[kind];
        }
    }

    std::set<std::int64_t> on_border_;
    Constant border_, diagonal_, first_, last_;
    std::int64_t least_off_diagonal_ = std::numeric_limits<std::int64_t>::max();
    bool square_ = true, symmetric_ = true;
    std::size_t widest_ = 0, largest_ = 0;
    std::vector<std::int64_t> values_;
    std::vector<Tally> tallies_;
};

// A counted loop over one line that holds nothing but the node.
bool is_loop_of_rows(const Node& loop, const Node& only) {
    return loop.kind == Node::Kind::counted && loop.children.size() == 1 &&
           loop.children[0]->kind == Node::Kind::line && loop.children[0]->children.size() == 1 &&
           loop.children[0]->children[0] == &only;
}

std::optional<GridFacts> grid_of_characters(const Table& table, const Node& field) {
    const FieldFacts& facts = field.facts;
    const auto length = equal_bound(facts);
    const bool stacked = is_loop_of_rows(*field.scope, field);
    if (facts.alphabet.empty() || !facts.generated_pattern.empty() || facts.seen.high < 2 ||
        (!length && facts.seen.low < facts.seen.high) || (!stacked && field.scope->scope) ||
        (stacked && length && length->other->scope != field.scope->scope)) {
        return std::nullopt;
    }
    GridSurvey survey;
    std::vector<Node::Rows> instances = stacked ? field.scope->instances() : std::vector<Node::Rows>{};
    for (std::size_t row = 0; !stacked && row < field.values.size(); ++row) {
        instances.push_back({row, row + 1});
    }
    for (const Node::Rows& rows : instances) {
        std::vector<std::string_view> lines;
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            lines.push_back(table.word(field, row));
        }
        survey.see(lines.size(), lines.empty() ? 0 : lines[0].size(),
                   [&](std::size_t i, std::size_t j) { return static_cast<unsigned char>(lines[i][j]); });
    }
    return survey.facts(stacked ? field.scope : nullptr, false);
}

std::optional<GridFacts> grid_of_numbers(const Node& field) {
    const Node& list = *field.scope;
    if (list.kind != Node::Kind::counted || list.children.size() != 1 || !is_loop_of_rows(*list.scope, list) ||
        list.counter == list.scope || list.factor == list.scope) {
        return std::nullopt;
    }
    GridSurvey survey;
    const auto lines = list.instances();
    for (const Node::Rows& rows : list.scope->instances()) {
        survey.see(rows.size(), rows.size() == 0 ? 0 : lines[rows.begin].size(),
                   [&](std::size_t i, std::size_t j) { return field.values[lines[rows.begin + i].begin + j]; });
    }
    return survey.facts(list.scope, true);
}

// A list that holds its least value just once, as a list of parents holds one root.
std::optional<GridFacts> one_marker_in(const Node& field) {
    const Node& list = *field.scope;
    const std::int64_t marker = field.facts.seen.low;
    if (list.kind != Node::Kind::counted || marker < -1 || marker > 0 || !list.loop.unique.empty() ||
        !field.facts.order.empty()) {
        return std::nullopt;
    }
    const Instances instances = list.instances();
    const bool once =
        instances.size() >= least_evidence && std::ranges::all_of(instances, [&](const Node::Rows& rows) {
            return std::ranges::count(std::span{field.values}.subspan(rows.begin, rows.size()), marker) == 1;
        });
    return once ? std::optional{GridFacts{.around = &list, .tallies = {{{marker}, 1, 1}}}} : std::nullopt;
}

}  // namespace

void find_grids(Table& table) {
    const std::vector<Node*> fields = table.fields();
    for (Node* field : fields) {
        // A row that is read a character at a time has no value for other fields to use.
        const auto uses_it = [&](const Node* other) { return std::ranges::count(mentioned_by(*other), field) > 0; };
        if (field->is_integer()) {
            field->facts.grid = grid_of_numbers(*field);
            field->facts.grid = field->facts.grid ? field->facts.grid : one_marker_in(*field);
        } else if (field->is_word() && std::ranges::none_of(fields, uses_it)) {
            field->facts.grid = grid_of_characters(table, *field);
        }
        if (field->facts.grid && table.layout().known && field->facts.grid->tallies.size() > most_markers_in_a_call) {
            field->facts.grid->tallies.clear();
        }
        if (field->facts.grid && (field->is_word() || field->facts.grid->symmetric)) {
            field->scope->loop.unique.clear();
            field->facts.order.clear();
        }
    }
}

}  // namespace gavel::problems::grammar
