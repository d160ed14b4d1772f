// The variables of a running program.
#pragma once

#include <array>
#include <limits>
#include <map>
#include <span>
#include <unordered_map>
#include <vector>

#include "problems/grammar/language/program.hpp"

namespace gavel::problems::grammar {

using TokenId = std::uint32_t;  // Counts the values read from an input.
constexpr TokenId no_token = std::numeric_limits<TokenId>::max();

class Variables {
public:
    using Index = std::array<std::int64_t, Expression::most_indices>;
    static constexpr std::int64_t unused = std::numeric_limits<std::int64_t>::min();
    static constexpr Index scalar{unused, unused, unused};
    static constexpr std::size_t most_cells = 5'000'000;

    struct Cell {
        Value value;
        TokenId origin = no_token;  // What the value was read or calculated from.
    };

    explicit Variables(const Program& program);

    // Null if it is not set.
    [[nodiscard]] const Cell* find(VariableId id, const Index& index) const;
    // What was last put at any index.
    [[nodiscard]] const Value& latest(VariableId id) const { return variables_[id].latest; }
    void set(VariableId id, const Index& index, Cell cell);
    void unset(VariableId id, Budget& budget);
    [[nodiscard]] bool holds(VariableId id, const Value& value) const { return variables_[id].tally.contains(value); }
    [[nodiscard]] bool unique(std::span<const Expression> arrays, Budget& budget) const;

    // Changes are remembered from a mark on, until every mark has been released.
    [[nodiscard]] std::size_t mark();
    void undo_to(std::size_t mark);
    void release();

private:
    struct IndexHash {
        std::size_t operator()(const Index& index) const noexcept;
    };
    struct Variable {
        Cell alone;
        std::unordered_map<Index, Cell, IndexHash> cells;
        Value latest;
        bool searched = false;
        std::map<Value, std::size_t> tally;  // Kept only if it is searched.
    };
    struct Change {
        VariableId id;
        Index index;
        Cell before;
    };

    Cell exchange(VariableId id, const Index& index, Cell cell);

    std::vector<Variable> variables_;
    std::vector<Change> changes_;
    std::size_t marks_ = 0, cells_ = 0;
};

}  // namespace gavel::problems::grammar
