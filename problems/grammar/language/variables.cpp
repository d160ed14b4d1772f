#include "problems/grammar/language/variables.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gavel::problems::grammar {

std::size_t Variables::IndexHash::operator()(const Index& index) const noexcept {
    std::size_t hash = 0;
    for (const std::int64_t part : index) {
        hash = part == unused ? hash : hash * 1'000'003 + static_cast<std::size_t>(part);
    }
    return hash;
}

Variables::Variables(const Program& program) : variables_(program.variables.size()) {
    for (VariableId id = 0; id < variables_.size(); ++id) {
        variables_[id].searched = program.variables[id].searched;
    }
}

const Variables::Cell* Variables::find(VariableId id, const Index& index) const {
    const Variable& variable = variables_[id];
    if (index[0] == unused) {
        return variable.alone.value.is_set() ? &variable.alone : nullptr;
    }
    const auto found = variable.cells.find(index);
    return found == variable.cells.end() ? nullptr : &found->second;
}

Variables::Cell Variables::exchange(VariableId id, const Index& index, Cell cell) {
    Variable& variable = variables_[id];
    const bool erases = !cell.value.is_set();
    if (variable.searched && !erases) {
        ++variable.tally[cell.value];
    }
    cells_ -= variable.cells.size();
    Cell before = std::exchange(index[0] == unused ? variable.alone : variable.cells[index], std::move(cell));
    if (erases) {
        variable.cells.erase(index);
    }
    cells_ += variable.cells.size();
    if (variable.searched && before.value.is_set() && --variable.tally[before.value] == 0) {
        variable.tally.erase(before.value);
    }
    return before;
}

void Variables::set(VariableId id, const Index& index, Cell cell) {
    if (index[0] != unused) {
        variables_[id].latest = cell.value;
    }
    Cell before = exchange(id, index, std::move(cell));
    if (marks_ > 0) {
        changes_.push_back({id, index, std::move(before)});
    }
    if (std::max(cells_, changes_.size()) > most_cells) {
        throw bad_input("The grammar keeps more than {0} values.", most_cells);
    }
}

void Variables::unset(VariableId id, Budget& budget) {
    const auto& cells = variables_[id].cells;
    budget.spend(cells.size());
    while (!cells.empty()) {
        set(id, Index{cells.begin()->first}, {});
    }
    set(id, scalar, {});
}

bool Variables::unique(std::span<const Expression> arrays, Budget& budget) const {
    const auto& first = variables_[arrays[0].variable].cells;
    std::vector<const Value*> table;
    std::vector<std::pair<std::size_t, std::size_t>> rows;  // A hash, and the row's start in the table.
    for (const auto& entry : first) {
        auto& row = rows.emplace_back(0, table.size());
        for (const Expression& array : arrays) {
            const Cell* cell = find(array.variable, entry.first);
            if (!cell || variables_[array.variable].cells.size() != first.size()) {
                throw bad_input("The arrays of UNIQUE have different indices.");
            }
            budget.spend(8 * cell->value.weight());
            row.first = row.first * 31 + cell->value.hash();
            table.push_back(&cell->value);
        }
    }
    const auto before = [&](const auto& a, const auto& b) {
        if (a.first != b.first) {
            return a.first < b.first;
        }
        const auto values = [&](std::size_t start) { return std::span{table}.subspan(start, arrays.size()); };
        return std::ranges::lexicographical_compare(values(a.second), values(b.second),
                                                    [](const Value* x, const Value* y) { return *x < *y; });
    };
    std::ranges::sort(rows, before);
    return std::ranges::adjacent_find(rows, std::not_fn(before)) == rows.end();
}

std::size_t Variables::mark() {
    ++marks_;
    return changes_.size();
}

void Variables::undo_to(std::size_t mark) {
    for (; changes_.size() > mark; changes_.pop_back()) {
        exchange(changes_.back().id, changes_.back().index, std::move(changes_.back().before));
    }
}

void Variables::release() {
    if (--marks_ == 0) {
        changes_.clear();
    }
}

}  // namespace gavel::problems::grammar
