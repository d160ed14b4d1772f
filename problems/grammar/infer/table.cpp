#include "problems/grammar/infer/table.hpp"

#include <algorithm>

#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {
namespace {

void gather(Node& node, std::vector<Node*>& all) {
    all.push_back(&node);
    for (Node* child : node.children) {
        gather(*child, all);
    }
}

void start_row(Node& node) {
    node.owners.push_back(node.scope ? static_cast<std::uint32_t>(node.scope->owners.size() - 1) : 0);
}

}  // namespace

std::vector<Node::Rows> Node::instances() const {
    std::vector<Rows> all(scope->owners.size());
    for (std::size_t owner = 0, end = 0; owner < all.size(); ++owner) {
        const std::size_t begin = end;
        while (end < owners.size() && owners[end] == owner) {
            ++end;
        }
        all[owner] = {begin, end};
    }
    return all;
}

Table::Table(const Corpus& corpus, Layout& layout) : corpus_{corpus}, layout_{layout} {
    nodes_.push_back({.kind = Node::Kind::tests});
    add_parts(root(), layout.parts, {});
    for (std::size_t test = 0; test < corpus.tests.size() && !misfit_; ++test) {
        rest_ = corpus.tests[test];
        start_row(root());
        if (!fill_children(root()) || (!rest_.empty() && !layout.surplus)) {
            misfit_ = test;
        }
    }
}

std::vector<Node*> Table::nodes() {
    std::vector<Node*> all;
    gather(root(), all);
    return all;
}

std::vector<Node*> Table::fields() {
    std::vector<Node*> all = nodes();
    std::erase_if(all, [](const Node* node) { return !node->is_field(); });
    return all;
}

std::vector<Node*> Table::fields_of(const Node& scope) {
    std::vector<Node*> all = fields();
    std::erase_if(all, [&](const Node* node) { return node->scope != &scope; });
    return all;
}

std::string_view Table::word(const Node& field, std::size_t row) const {
    std::string_view rest = std::string_view{corpus_.text}.substr(field.places[row]);
    return field.kind == Node::Kind::text ? rest.substr(0, rest.find('\n')) : take_word(rest);
}

Node& Table::add(Node& parent, Node::Kind kind) {
    Node& node =
        nodes_.emplace_back(Node{.kind = kind, .scope = parent.kind >= Node::Kind::tests ? &parent : parent.scope});
    node.name = parent.row ? parent.row->name : parent.name;
    parent.children.push_back(&node);
    return node;
}

Node& Table::add_counted(Node& parent, const Count& count, const std::vector<Node*>& slots) {
    Node& loop = add(parent, Node::Kind::counted);
    loop.count = count;
    loop.counter = count.slot ? slots[*count.slot] : nullptr;
    loop.factor = count.factor ? slots[*count.factor] : nullptr;
    for (Node* source : {loop.counter, loop.factor}) {
        if (source) {
            source->counts = true;
        }
    }
    return loop;
}

void Table::add_parts(Node& parent, std::vector<Part>& parts, std::vector<Node*> slots) {
    for (Part& part : parts) {
        if (part.kind == Part::Kind::row) {
            add_row(add(parent, Node::Kind::line), part.row, slots);
            continue;
        }
        Node& loop =
            part.kind == Part::Kind::counted
                ? add_counted(parent, part.count, slots)
                : add(parent, part.kind == Part::Kind::until_end ? Node::Kind::until_end : Node::Kind::until_sentinel);
        loop.word = part.sentinel;
        slots.push_back(&loop);
        add_parts(loop, part.body, slots);
        slots.pop_back();
    }
}

void Table::add_row(Node& line, Row& row, std::vector<Node*>& slots) {
    line.row = &row;
    for (std::size_t word = 0; word < row.head; ++word) {
        slots.push_back(&add(line, row.tail == Row::Tail::tagged ? Node::Kind::tag : Node::Kind::field));
    }
    if (row.tail == Row::Tail::text || row.tail == Row::Tail::tagged) {
        add(line, row.tail == Row::Tail::text ? Node::Kind::text : Node::Kind::choice);
    } else if (row.tail != Row::Tail::none) {
        Node& list = row.tail == Row::Tail::counted
                         ? add_counted(line, row.count, slots)
                         : add(line, row.tail == Row::Tail::open ? Node::Kind::open : Node::Kind::closed);
        list.word = row.closer;
        for (std::size_t word = 0; word < row.group + row.foot; ++word) {
            add(word < row.group ? list : line, Node::Kind::field);
        }
    }
}

std::int64_t Table::count_of(const Node& loop) const {
    const auto value = [&](const Node& source) -> std::int64_t {
        if (!source.is_field()) {
            return std::ranges::find(rounds_, &source, &std::pair<const Node*, std::int64_t>::first)->second;
        }
        const std::string_view digits = word(source, source.places.size() - 1);
        return digits.size() <= most_count_digits ? plain_integer(digits).value_or(-1) : -1;
    };
    const std::int64_t first = loop.counter ? value(*loop.counter) : 0, second = loop.factor ? value(*loop.factor) : 1;
    return first < 0 || second < 0 ? -1 : loop.count.times * first * second + loop.count.plus;
}

void Table::skip_blank_lines() {
    if (!layout_.blank_lines_count) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(layout_.flowing ? " \t\n" : "\n"), rest_.size()));
    }
}

bool Table::fill(Node& node) {
    if (node.is_field()) {
        std::string_view text = rest_.substr(0, node.kind == Node::Kind::text ? rest_.find('\n') : 0);
        rest_.remove_prefix(text.size());
        text = node.kind == Node::Kind::text ? text : take_word(rest_);
        // An empty text may lie past the end of its test, so it is put on the line end that starts the corpus.
        node.places.push_back(text.empty() ? 0 : static_cast<std::uint32_t>(text.data() - corpus_.text.data()));
        return !text.empty() || (node.kind == Node::Kind::text && layout_.blank_lines_count);
    }
    return node.kind == Node::Kind::line ? fill_line(node) : fill_loop(node);
}

bool Table::fill_children(Node& node) {
    return std::ranges::all_of(node.children, [&](Node* child) { return fill(*child); });
}

bool Table::fill_line(Node& line) {
    skip_blank_lines();
    const bool only_list = line.children.size() == 1 && line.children[0]->kind == Node::Kind::counted;
    if (only_list && !rest_.starts_with('\n') && count_of(*line.children[0]) == 0) {
        return true;
    }
    const bool filled = line.row->tail == Row::Tail::tagged ? fill_choice(line) : fill_children(line);
    const bool ended = layout_.flowing || rest_.empty() || rest_.starts_with('\n');
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    return filled && ended;
}

bool Table::fill_choice(Node& line) {
    Node &tag = *line.children[0], &choice = *line.children[1];
    if (!fill(tag)) {
        return false;
    }
    const std::string_view name = word(tag, tag.places.size() - 1);
    const auto known = std::ranges::find(choice.children, name, &Node::word);
    Node& variant = known != choice.children.end() ? **known : add(choice, Node::Kind::variant);
    if (variant.word.empty()) {
        variant.word = name;
        for (std::string_view ahead = rest_; variant.children.size() < widest_command && !take_word(ahead).empty();) {
            add(variant, Node::Kind::field);
        }
    }
    start_row(variant);
    return choice.children.size() <= most_tags && fill_children(variant);
}

bool Table::fill_loop(Node& loop) {
    using enum Node::Kind;
    const std::int64_t count = loop.kind == counted ? count_of(loop) : 0;
    const auto goes_on = [&](std::int64_t round) {
        if (loop.kind == counted) {
            return round <= count;
        }
        if (loop.kind == open || loop.kind == closed) {
            std::string_view ahead = rest_;
            const std::string_view next = take_word(ahead);
            return !next.empty() && (loop.kind == open || next[0] != loop.word[0]);
        }
        skip_blank_lines();
        return !rest_.empty() && (loop.kind == until_end || rest_.substr(0, rest_.find('\n')) != loop.word);
    };
    bool sound = count >= 0 && count <= std::ssize(rest_) + most_dropped_lines;
    rounds_.emplace_back(&loop, 1);
    for (; sound && goes_on(rounds_.back().second); ++rounds_.back().second) {
        const std::size_t left = rest_.size();
        start_row(loop);
        sound = fill_children(loop) && (loop.kind == counted || rest_.size() < left);
    }
    rounds_.pop_back();
    if (sound && loop.kind == until_sentinel) {
        sound = !rest_.empty();
        rest_.remove_prefix(sound ? loop.word.size() + 1 : 0);
    }
    return sound && (loop.kind != closed || take_word(rest_) == loop.word);
}

}  // namespace gavel::problems::grammar
