// Checktestdata being written for a table: its lines, and the names of its variables.
#pragma once

#include <map>
#include <set>
#include <string>

#include "problems/grammar/infer/table.hpp"

namespace gavel::problems::grammar {

class Script {
public:
    // A teacher gets the names that a known layout brings, which need not be variables.
    enum class Audience { machine, teacher };

    Script(Table& table, Audience audience);

    // Adds to the current line.
    void word(const std::string& text);
    void end_line();
    void line(const std::string& text);
    // Ends the line with a comment that narrows the last command to this one, if it is not empty.
    void generate(const std::string& command);
    void open(const std::string& text);
    void open_loop(const Node& loop, const std::string& arguments);
    void otherwise();
    void close();
    [[nodiscard]] std::string text() && { return std::move(text_); }

    [[nodiscard]] const std::string& name(const Node& field) const { return names_.at(&field); }
    // Whether its values are needed after their round.
    [[nodiscard]] bool is_array(const Node& field) const { return arrays_.contains(&field); }
    // With its indices, in its own round.
    [[nodiscard]] std::string value(const Node& field) const;
    // The variable that counts the loop's rounds, or with `deeper` those of a loop just inside it.
    [[nodiscard]] static std::string round(const Node& loop, bool deeper = false);
    [[nodiscard]] std::string bound(const FieldFacts::Bound& bound) const;
    [[nodiscard]] std::string count(const Node& loop) const;
    // The text of a FieldFacts::Rule with its names.
    [[nodiscard]] std::string filled(std::string text, const Node& field, std::span<const Node* const> others) const;
    // A variable of the node's own, called after its job.
    [[nodiscard]] std::string helper(const std::string& job, const Node& owner);

private:
    std::string fresh(std::initializer_list<const char*> wishes);

    std::string text_, line_;
    std::size_t depth_ = 0;
    bool has_given_names_;  // Those include their indices.
    std::set<std::string> taken_;
    std::set<const Node*> arrays_;
    std::map<const Node*, std::string> names_;
    std::map<std::pair<std::string, const Node*>, std::string> helpers_;
};

[[nodiscard]] std::string string_literal(std::string_view text);
// number / 10^scale.
[[nodiscard]] std::string scaled_number(std::int64_t number, std::int64_t scale);

// The rules that take several commands: before a loop, in each round, and after it.
void print_unique(Script& out, const Node& loop, const std::string& arrays);
void print_total(Script& out, const Node& field);
void print_graph_start(Script& out, const Node& loop);
void print_graph_edge(Script& out, const Node& loop);
void print_graph_end(Script& out, const Node& loop);
void print_grid_start(Script& out, const Node& field);
void print_grid_row(Script& out, const Node& field);
void print_grid_cell(Script& out, const Node& field);
void print_grid_end(Script& out, const Node& field);

}  // namespace gavel::problems::grammar
