// The tests cut up by a layout: a column of words for each field, and a table of rows for each loop.
#pragma once

#include <deque>

#include "problems/grammar/infer/facts.hpp"
#include "problems/grammar/infer/layout.hpp"

namespace gavel::problems::grammar {

struct Node {
    // From `tests` on, a node has rows. A variant has one where its tag stands.
    enum class Kind {
        field,
        tag,
        text,
        line,
        choice,
        tests,
        variant,
        counted,
        until_end,
        until_sentinel,
        open,
        closed
    };
    struct Rows {
        std::size_t begin = 0, end = 0;
        [[nodiscard]] std::size_t size() const { return end - begin; }
    };

    Kind kind = Kind::field;
    Node* scope = nullptr;  // The nearest node around it that has rows.
    std::vector<Node*> children;
    std::string word;  // A variant's tag, or what ends a loop.
    Row* row = nullptr;
    std::string_view name;  // That of its row.

    Count count;  // Of a counted loop; these two stand for its slots.
    Node *counter = nullptr, *factor = nullptr;
    bool counts = false;  // Of a field: some loop's count depends on it.

    std::vector<std::uint32_t> owners;  // For each row, the row of the scope that it is in.
    std::vector<std::uint32_t> places;  // For each row of a field's scope, where its word starts.
    // For each row of a field's scope: an integer, a word's length, or a number that sorts as a real does.
    std::vector<std::int64_t> values;

    FieldFacts facts;
    LoopFacts loop;
    std::string bounds_name;  // If a teacher may widen its values, lengths or rounds.

    [[nodiscard]] bool is_field() const { return kind <= Kind::text; }
    [[nodiscard]] bool is_loop() const { return kind >= Kind::counted; }
    [[nodiscard]] bool is_integer() const { return is_field() && facts.type == FieldFacts::Type::integer; }
    [[nodiscard]] bool is_word() const { return is_field() && facts.type == FieldFacts::Type::word; }
    [[nodiscard]] bool is_within(const Node* outer) const {
        return this == outer || (scope && scope->is_within(outer));
    }
    // The row of `outer`, which is this node or one around it, that holds this node's row.
    [[nodiscard]] std::size_t row_in(const Node* outer, std::size_t own) const {
        return this == outer ? own : scope->row_in(outer, owners[own]);
    }
    // Its rows, for each row of its scope.
    [[nodiscard]] std::vector<Rows> instances() const;
};

using Instances = std::vector<Node::Rows>;

struct Corpus {
    std::string text = "\n";  // And then all the tidied tests.
    std::vector<std::string_view> tests;
    std::vector<bool> samples;
    std::vector<std::size_t> origins;  // Where several are parts of one stored test, a number that they share.
};

class Table {
public:
    // Keeps pointers into both.
    Table(const Corpus& corpus, Layout& layout);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;

    // The first test that does not follow the layout. If there is one, the table is useless.
    [[nodiscard]] std::optional<std::size_t> misfit() const { return misfit_; }
    [[nodiscard]] const Layout& layout() const { return layout_; }
    [[nodiscard]] Node& root() { return nodes_.front(); }
    // In the order of the input.
    [[nodiscard]] std::vector<Node*> fields();
    [[nodiscard]] std::vector<Node*> nodes();
    [[nodiscard]] std::vector<Node*> fields_of(const Node& scope);

    [[nodiscard]] std::string_view word(const Node& field, std::size_t row) const;
    [[nodiscard]] std::size_t test_of(const Node& field, std::size_t row) const {
        return field.scope->row_in(&nodes_.front(), row);
    }
    [[nodiscard]] std::size_t origin_of(std::size_t test) const {
        return corpus_.origins.empty() ? test : corpus_.origins[test];
    }
    [[nodiscard]] bool is_sample(std::size_t test) const { return corpus_.samples[test]; }
    [[nodiscard]] std::size_t tests() const { return corpus_.tests.size(); }

private:
    Node& add(Node& parent, Node::Kind kind);
    void add_parts(Node& parent, std::vector<Part>& parts, std::vector<Node*> slots);
    void add_row(Node& line, Row& row, std::vector<Node*>& slots);
    Node& add_counted(Node& parent, const Count& count, const std::vector<Node*>& slots);

    bool fill(Node& node);
    bool fill_children(Node& node);
    bool fill_line(Node& line);
    bool fill_choice(Node& line);
    bool fill_loop(Node& loop);
    [[nodiscard]] std::int64_t count_of(const Node& loop) const;
    void skip_blank_lines();

    const Corpus& corpus_;
    const Layout& layout_;
    std::deque<Node> nodes_;
    std::optional<std::size_t> misfit_;
    std::string_view rest_;
    std::vector<std::pair<const Node*, std::int64_t>> rounds_;  // Of the open loops, from 1.
};

}  // namespace gavel::problems::grammar
