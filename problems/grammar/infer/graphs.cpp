#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>

#include "problems/grammar/infer/rules.hpp"

namespace gavel::problems::grammar {
namespace {

using Edge = std::pair<std::uint32_t, std::uint32_t>;

// A grammar's work and memory must cover the vertices of each graph, with edges or without.
constexpr std::int64_t most_vertices = 1'000'000;
// Reading an edge takes as much work as so many vertices, which then do not count.
constexpr std::int64_t vertices_per_edge = 4;
// Shorter lists are often free of cycles by chance.
constexpr std::int64_t least_parents = 5;

bool is_simple(std::vector<Edge> edges) {
    for (auto& [from, to] : edges) {
        std::tie(from, to) = std::pair{std::min(from, to), std::max(from, to)};
    }
    std::ranges::sort(edges);
    return std::ranges::adjacent_find(edges) == edges.end();
}

bool is_acyclic(std::vector<Edge> edges, std::size_t vertices) {
    std::ranges::sort(edges);
    std::vector<std::uint32_t> incoming(vertices), free;
    for (const auto& [from, to] : edges) {
        ++incoming[to];
    }
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        if (incoming[vertex] == 0) {
            free.push_back(vertex);
        }
    }
    for (std::size_t next = 0; next < free.size(); ++next) {
        for (const auto& [from, to] : std::ranges::equal_range(edges, free[next], {}, &Edge::first)) {
            if (--incoming[to] == 0) {
                free.push_back(to);
            }
        }
    }
    return free.size() == vertices;
}

void weaken(GraphFacts& graph, const std::vector<Edge>& edges, std::size_t vertices) {
    boost::disjoint_sets_with_storage<> sets{vertices};
    std::size_t parts = vertices;
    for (const auto& [from, to] : edges) {
        parts -= sets.find_set(from) != sets.find_set(to);
        sets.union_set(from, to);
    }
    graph.forest = graph.forest && parts + edges.size() == vertices;
    graph.connected = graph.connected && parts == 1;
    graph.ends_connected =
        graph.ends_connected && vertices > 0 && sets.find_set(std::size_t{0}) == sets.find_set(vertices - 1);
    const bool forest = parts + edges.size() == vertices;
    graph.simple = graph.simple && (forest || (edges.size() <= most_vertices && is_simple(edges)));
    graph.acyclic = graph.acyclic && (forest || is_acyclic(edges, vertices));
}

// The field that says how many vertices there are, if both fields could name them.
const Node* vertices_of(const Node& from, const Node& to) {
    const Node* best = nullptr;
    const std::int64_t first = std::min(from.facts.seen.low, to.facts.seen.low);
    const std::int64_t last = std::max(from.facts.seen.high, to.facts.seen.high);
    for (const FieldFacts::Bound& bound : from.facts.at_most) {
        const Node* size = bound.other;
        const auto same = std::ranges::find(to.facts.at_most, size, &FieldFacts::Bound::other);
        if (size->is_integer() && from.scope->scope->is_within(size->scope) && same != to.facts.at_most.end() &&
            first >= 0 && first <= 1 && std::max(bound.offset, same->offset) == first - 1 && last >= 2 &&
            std::min(from.facts.seen.high, to.facts.seen.high) >= last / most_slack && size->facts.seen.low >= 0 &&
            size->facts.seen.high <= most_vertices && !best) {
            best = size;
        }
    }
    return best;
}

std::optional<GraphFacts> graph_of(const Node& from, const Node& to) {
    const Node* size = from.is_integer() && to.is_integer() ? vertices_of(from, to) : nullptr;
    if (!size) {
        return std::nullopt;
    }
    const Node& loop = *to.scope;
    GraphFacts graph{&from, &to, size, std::min(from.facts.seen.low, to.facts.seen.low), true, true, true, true, true};
    const auto instances = loop.instances();
    std::int64_t idle = 0;
    for (std::size_t owner = 0; owner < instances.size(); ++owner) {
        const std::int64_t vertices = size->values[loop.scope->row_in(size->scope, owner)];
        std::vector<Edge> edges;
        for (std::size_t row = instances[owner].begin; row < instances[owner].end; ++row) {
            edges.emplace_back(from.values[row] - graph.first, to.values[row] - graph.first);
        }
        const bool same_test =
            owner > 0 && loop.scope->scope && loop.scope->owners[owner] == loop.scope->owners[owner - 1];
        idle = (same_test ? idle : 0) + std::max<std::int64_t>(vertices - vertices_per_edge * std::ssize(edges), 0);
        if (idle > most_vertices) {
            return std::nullopt;
        }
        weaken(graph, edges, vertices);
    }
    return graph;
}

// Leaves out what the other rules imply.
void trim(Node& loop) {
    GraphFacts& graph = *loop.loop.graph;
    const FieldFacts& facts = graph.to->facts;
    const auto is_from = [&](const FieldFacts::Bound& bound) { return bound.other == graph.from; };
    const bool ordered = std::ranges::any_of(facts.at_least, is_from) || std::ranges::any_of(facts.at_most, is_from);
    graph.simple = graph.simple && !graph.forest && !ordered;
    graph.acyclic = graph.acyclic && !graph.forest && !ordered;
    graph.ends_connected = graph.ends_connected && !graph.connected;
    if (graph.simple || graph.forest) {
        std::erase_if(loop.loop.unique, [&](const auto& group) {
            return std::ranges::count(group, graph.from) + std::ranges::count(group, graph.to) == 2;
        });
    }
}

// A list that gives each vertex's parent. A root has the number below the first, or is left out.
void find_parents(Node& field) {
    Node& loop = *field.scope;
    const auto& bounds = field.facts.at_most;
    const std::int64_t low = field.facts.seen.low, first = low + 1;
    if (!field.is_integer() || bounds.empty() || bounds[0].other != loop.counter || low < -1 || low > 1 ||
        loop.count.plus > 0 || loop.count.times != 1 || loop.factor || loop.loop.rounds.high < least_parents ||
        loop.loop.rounds.high > most_vertices ||
        std::ranges::any_of(bounds, [](const FieldFacts::Bound& bound) { return bound.other->is_loop(); })) {
        return;
    }
    for (const Node::Rows& rows : loop.instances()) {
        boost::disjoint_sets_with_storage<> sets{rows.size() + 3};
        for (std::size_t row = rows.begin; row < rows.end; ++row) {
            const auto child = static_cast<std::size_t>(first + 1) + row - rows.begin,
                       parent = static_cast<std::size_t>(field.values[row] + 1);
            if (sets.find_set(child) == sets.find_set(parent)) {
                return;
            }
            sets.union_set(child, parent);
        }
    }
    loop.loop.parent = {&field, first};
}

}  // namespace

void find_graphs(Table& table) {
    for (Node* field : table.fields()) {
        Node& loop = *field->scope;
        if (loop.kind != Node::Kind::counted || loop.loop.graph || loop.loop.parent) {
            continue;
        }
        Node* partner = partner_of(table, *field);
        loop.loop.graph = partner && !partner->facts.vertex_of ? graph_of(*partner, *field) : std::nullopt;
        if (loop.loop.graph) {
            partner->facts.vertex_of = field->facts.vertex_of = loop.loop.graph->vertices;
            trim(loop);
        } else if (table.fields_of(loop).size() == 1 && !(table.layout().known && field->facts.seen.low > 0)) {
            find_parents(*field);
        }
    }
}

}  // namespace gavel::problems::grammar
