// Rules that Checktestdata has no word for. Each is checked as early as it can be, so that a generator has only the
// last round to take back.
#include <fmt/format.h>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/infer/script.hpp"

namespace gavel::problems::grammar {
namespace {

bool joins_parts(const GraphFacts& graph) {
    return graph.forest || graph.connected || graph.ends_connected;
}

// Finds the roots of two vertices in the disjoint sets.
void print_roots(Script& out, const Node& loop, const std::string& a, const std::string& b) {
    const std::string up = out.helper("up", loop);
    out.line(fmt::format("SET(left = {}, right = {})", a, b));
    for (const char* root : {"left", "right"}) {
        out.line(fmt::format("WHILE({0}[{1}] != {1}) SET({0}[{1}] = {0}[{0}[{1}]], {1} = {0}[{1}]) END", up, root));
    }
}

std::string cell_literal(const Node& field, std::int64_t value) {
    return field.is_word() ? string_literal(std::string{static_cast<char>(value)}) : std::to_string(value);
}

std::string tally_name(Script& out, const Node& field, std::size_t tally) {
    return out.helper(fmt::format("count{}", static_cast<char>('a' + tally)), field);
}

std::string width_of(const Script& out, const Node& field) {
    if (!field.is_word()) {
        return out.count(*field.scope);
    }
    const auto length = equal_bound(field.facts);
    return length ? out.bound(*length) : std::to_string(field.facts.seen.high);
}

}  // namespace

void print_unique(Script& out, const Node& loop, const std::string& arrays) {
    // The original tool knows no array without elements.
    out.line(loop.loop.rounds.low > 0 ? fmt::format("ASSERT(UNIQUE({}))", arrays)
                                      : fmt::format("IF({} > 0) ASSERT(UNIQUE({})) END", Script::round(loop), arrays));
}

void print_total(Script& out, const Node& field) {
    const auto& [whole, constant, exact] = *field.facts.total;
    const std::string total = out.helper("total", field),
                      left = fmt::format("{} - {}", whole ? out.value(*whole) : std::to_string(constant), total);
    out.line(out.filled(fmt::format("ASSERT($0 <= {})", left), field, {}));
    if (exact) {
        out.line(out.filled(fmt::format("IF($i + 1 == $n) ASSERT($0 == {}) END", left), field, {}));
    }
    out.line(fmt::format("SET({0} = {0} + {1})", total, out.value(field)));
}

void print_graph_start(Script& out, const Node& loop) {
    if (loop.loop.parent) {
        out.line("# Following the parents never leads round in a circle.");
        out.line(fmt::format("REPI(vertex, {} + 3) SET({}[vertex - 1] = vertex - 1) END", out.count(loop),
                             out.helper("up", loop)));
    }
    if (!loop.loop.graph) {
        return;
    }
    const GraphFacts& graph = *loop.loop.graph;
    const std::string vertices = out.value(*graph.vertices);
    if (graph.simple && loop.scope->scope) {
        out.line(fmt::format("UNSET({}, {})", out.helper("lesser", loop), out.helper("greater", loop)));
    }
    if (!joins_parts(graph)) {
        return;
    }
    out.line(graph.forest && graph.connected ? "# The edges form a tree."
             : graph.forest                  ? "# The edges form no cycle."
             : graph.connected               ? "# The graph is connected."
                                             : "# The first vertex is connected to the last.");
    out.line(fmt::format("REPI(vertex, {} + 1) SET({}[vertex] = vertex) END", vertices, out.helper("up", loop)));
    if (graph.connected) {
        out.line(
            fmt::format("SET({0} = {1}) ASSERT({0} - 1 <= {2})", out.helper("parts", loop), vertices, out.count(loop)));
    }
}

void print_graph_edge(Script& out, const Node& loop) {
    if (const auto& parent = loop.loop.parent) {
        print_roots(out, loop, out.bound({&loop, parent->offset}), out.value(*parent->other));
        out.line(fmt::format("ASSERT(left != right) SET({}[left] = right)", out.helper("up", loop)));
    }
    if (!loop.loop.graph) {
        return;
    }
    const GraphFacts& graph = *loop.loop.graph;
    const std::string from = out.value(*graph.from), to = out.value(*graph.to), round = Script::round(loop);
    if (graph.simple) {
        out.line(fmt::format(
            "IF({0} < {1}) SET({2}[{4}] = {0}, {3}[{4}] = {1}) ELSE SET({2}[{4}] = {1}, {3}[{4}] = {0}) END", from, to,
            out.helper("lesser", loop), out.helper("greater", loop), round));
    }
    if (!joins_parts(graph)) {
        return;
    }
    print_roots(out, loop, from, to);
    const std::string join = fmt::format("{}[left] = right", out.helper("up", loop));
    if (graph.forest) {
        out.line(fmt::format("ASSERT(left != right) SET({})", join));
    } else if (!graph.connected) {
        out.line(fmt::format("SET({})", join));
    } else {
        out.line(fmt::format("IF(left != right) SET({0}, {1} = {1} - 1) END", join, out.helper("parts", loop)));
        out.line(fmt::format("ASSERT({} <= {} - {})  # Enough edges remain.", out.helper("parts", loop),
                             out.count(loop), round));
    }
}

void print_graph_end(Script& out, const Node& loop) {
    const GraphFacts& graph = *loop.loop.graph;
    if (graph.simple) {
        print_unique(out, loop, fmt::format("{}, {}", out.helper("lesser", loop), out.helper("greater", loop)));
    }
    if (graph.ends_connected) {
        print_roots(out, loop, std::to_string(graph.first), out.bound({graph.vertices, graph.first - 1}));
        out.line("ASSERT(left == right)");
    }
}

void print_grid_start(Script& out, const Node& field) {
    for (std::size_t tally = 0; tally < field.facts.grid->tallies.size(); ++tally) {
        out.word(fmt::format("SET({} = 0)", tally_name(out, field, tally)));
    }
    out.end_line();
}

void print_grid_row(Script& out, const Node& field) {
    const bool alone = !field.facts.grid->around;
    if (alone) {
        print_grid_start(out, field);
    }
    out.open(fmt::format("REPI({}, {})", Script::round(*field.scope, true), width_of(out, field)));
    out.line(fmt::format("REGEX({}, {})", string_literal(field.facts.alphabet), out.value(field)));
    print_grid_cell(out, field);
    out.close();
    if (alone) {
        print_grid_end(out, field);
    }
}

void print_grid_cell(Script& out, const Node& field) {
    const GridFacts& grid = *field.facts.grid;
    const std::string cell = out.value(field);
    if (grid.rows) {
        const std::string i = Script::round(*grid.rows), j = Script::round(*grid.rows, true);
        const std::string bottom = fmt::format("{} + 1 == {}", i, out.count(*grid.rows)),
                          right = fmt::format("{} + 1 == {}", j, width_of(out, field));
        const auto fix = [&](const std::optional<std::int64_t>& value, const std::string& where) {
            if (value) {
                out.line(fmt::format("IF({}) ASSERT({} == {}) END", where, cell, cell_literal(field, *value)));
            }
        };
        const std::string border = fmt::format("{} == 0 || {} == 0 || {} || {}", i, j, bottom, right);
        for (const std::int64_t value : grid.never_on_border) {
            out.line(fmt::format("IF({}) ASSERT({} != {}) END", border, cell, cell_literal(field, value)));
        }
        fix(grid.border, border);
        fix(grid.diagonal, fmt::format("{} == {}", i, j));
        fix(grid.first, fmt::format("{} == 0 && {} == 0", i, j));
        fix(grid.last, fmt::format("{} && {}", bottom, right));
        if (grid.least_off_diagonal) {
            out.line(fmt::format("IF({} != {}) ASSERT({} >= {}) END", i, j, cell, *grid.least_off_diagonal));
        }
        if (grid.symmetric) {
            out.line(fmt::format("IF({1} < {0}) ASSERT({2} == {3}[{1}, {0}]) END", i, j, cell, out.name(field)));
        }
    }
    for (std::size_t tally = 0; tally < grid.tallies.size(); ++tally) {
        for (const std::int64_t value : grid.tallies[tally].values) {
            out.line(fmt::format("IF({0} == {1}) SET({2} = {2} + 1) END", cell, cell_literal(field, value),
                                 tally_name(out, field, tally)));
        }
    }
}

void print_grid_end(Script& out, const Node& field) {
    const auto& tallies = field.facts.grid->tallies;
    for (std::size_t tally = 0; tally < tallies.size(); ++tally) {
        const auto& [values, least, most] = tallies[tally];
        const std::string name = tally_name(out, field, tally);
        out.line(!most            ? fmt::format("ASSERT({} >= {})", name, least)
                 : least == *most ? fmt::format("ASSERT({} == {})", name, least)
                                  : fmt::format("ASSERT({0} <= {2} && {0} >= {1})", name, least, *most));
    }
}

}  // namespace gavel::problems::grammar
