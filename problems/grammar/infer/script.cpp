#include "problems/grammar/infer/script.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problems/grammar/infer/rules.hpp"
#include "problems/grammar/language/scanner.hpp"
#include "support/strings.hpp"

namespace gavel::problems::grammar {
namespace {

std::string plus(const std::string& term, std::int64_t offset) {
    return offset == 0 ? term : fmt::format("{} {} {}", term, offset < 0 ? '-' : '+', std::abs(offset));
}

}  // namespace

std::string string_literal(std::string_view text) {
    std::string made = "\"";
    for (const char c : text) {
        made += c == '\n'               ? "\\n"
                : c == '"' || c == '\\' ? std::string{'\\', c}
                : c < ' ' || c > '~'    ? fmt::format("\\{:03o}", static_cast<unsigned char>(c))
                                        : std::string{c};
    }
    return made + '"';
}

std::string scaled_number(std::int64_t number, std::int64_t scale) {
    if (scale == 0) {
        return std::to_string(number);
    }
    std::string text = fmt::format("{:0{}}", std::abs(number), scale + 1);
    text.insert(text.size() - scale, ".");
    text.erase(text.find_last_not_of('0') + 1);
    return (number < 0 ? "-" : "") + text.substr(0, text.size() - text.ends_with('.'));
}

Script::Script(Table& table, Audience audience)
    : has_given_names_{audience == Audience::teacher && table.layout().known} {
    std::set<const Node*> sizes, cases;
    for (const Node* node : table.nodes()) {
        sizes.insert({node->counter, node->factor, node->loop.graph ? node->loop.graph->vertices : nullptr});
        if (const auto length = node->is_word() ? equal_bound(node->facts) : std::nullopt) {
            sizes.insert(length->other);
        }
        if (node->counts && node->is_field() && node->scope->children.size() > 1) {
            cases.insert(node->scope->counter);
        }
        arrays_.insert(node->facts.drawn_from);
        for (const auto& group : node->loop.unique) {
            arrays_.insert(group.begin(), group.end());
        }
        for (const Node* other : mentioned_by(*node)) {
            arrays_.insert(other->is_field() && !node->is_within(other->scope) ? other : nullptr);
        }
    }
    for (const Node* field : table.fields()) {
        names_[field] = has_given_names_                 ? std::string{field->name}
                        : field->kind == Node::Kind::tag ? fresh({"command"})
                        : field->is_word()               ? fresh({"s", "w"})
                        : cases.contains(field)          ? fresh({"t"})
                        : sizes.contains(field)          ? fresh({"n", "m", "k", "q"})
                        : field->facts.vertex_of         ? fresh({"u", "v"})
                        : field->is_integer()            ? fresh({"a", "b", "c", "d", "e", "f", "g", "h"})
                                                         : fresh({"x", "y", "z"});
    }
}

std::string Script::fresh(std::initializer_list<const char*> wishes) {
    for (int number = 1;; ++number) {
        for (const char* wish : wishes) {
            if (std::string name = number == 1 ? wish : wish + std::to_string(number); taken_.insert(name).second) {
                return name;
            }
        }
    }
}

std::string Script::helper(const std::string& job, const Node& owner) {
    std::string& name = helpers_[{job, &owner}];
    return name = name.empty() ? fresh({job.c_str()}) : name;
}

std::string Script::round(const Node& loop, bool deeper) {
    std::size_t depth = deeper;
    for (const Node* outer = &loop; outer; outer = outer->scope) {
        depth += outer->is_loop();
    }
    return depth <= 2 ? depth == 1 ? "i" : "j" : fmt::format("i{}", depth);
}

std::string Script::value(const Node& field) const {
    if (has_given_names_) {
        return name(field);
    }
    const auto& grid = field.facts.grid;
    if (grid && grid->symmetric) {
        return fmt::format("{}[{}, {}]", name(field), round(*grid->rows), round(*grid->rows, true));
    }
    return is_array(field) && !(grid && field.is_word()) ? fmt::format("{}[{}]", name(field), round(*field.scope))
                                                         : name(field);
}

std::string Script::bound(const FieldFacts::Bound& bound) const {
    const Node& other = *bound.other;
    return plus(other.is_loop()   ? round(other)
                : other.is_word() ? fmt::format("STRLEN({})", value(other))
                                  : value(other),
                bound.offset);
}

std::string Script::count(const Node& loop) const {
    if (!loop.counter) {
        return std::to_string(loop.count.plus);
    }
    if (!loop.factor && loop.count.times == 1) {
        return bound({loop.counter, loop.count.plus + loop.counter->is_loop()});
    }
    const auto term = [&](const Node* source) {
        return source->is_loop() ? fmt::format("({} + 1)", round(*source)) : value(*source);
    };
    return fmt::format("{} * {}", loop.factor ? term(loop.factor) : std::to_string(loop.count.times),
                       term(loop.counter));
}

std::string Script::filled(std::string text, const Node& field, std::span<const Node* const> others) const {
    text = replaced(text, "$0", value(field));
    text = replaced(text, "$i", round(*field.scope));
    text = replaced(text, "$n", count(*field.scope));
    for (std::size_t i = 0; i < others.size(); ++i) {
        text = replaced(text, fmt::format("${}", i + 1), others[i]->is_loop() ? round(*others[i]) : value(*others[i]));
    }
    return text;
}

void Script::word(const std::string& text) {
    constexpr std::size_t widest_line = 110;
    if (line_.size() + text.size() > widest_line) {
        end_line();
    }
    line_ += line_.empty() || text.empty() ? text : " " + text;
}

void Script::end_line() {
    if (!line_.empty()) {
        text_.append(4 * depth_, ' ').append(std::exchange(line_, {})) += '\n';
    }
}

void Script::line(const std::string& text) {
    end_line();
    line_ = text;
    end_line();
}

void Script::generate(const std::string& command) {
    if (!command.empty()) {
        line_ += fmt::format("  {}{}", Scanner::generate_mark, command);
        end_line();
    }
}

void Script::open(const std::string& text) {
    line(text);
    ++depth_;
}

void Script::open_loop(const Node& loop, const std::string& arguments) {
    open(fmt::format("{}({}, {})", loop.kind == Node::Kind::counted ? "REPI" : "WHILEI", round(loop), arguments));
}

void Script::otherwise() {
    end_line();
    --depth_;
    open("ELSE");
}

void Script::close() {
    end_line();
    --depth_;
    line("END");
}

}  // namespace gavel::problems::grammar
