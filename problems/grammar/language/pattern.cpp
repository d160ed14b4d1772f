#include "problems/grammar/language/pattern.hpp"

#include <algorithm>
#include <locale>
#include <map>
#include <unordered_set>

#include "problems/grammar/language/value.hpp"
#include "support/text.hpp"

namespace gavel::problems::grammar {
namespace {

constexpr int deepest_pattern = 32;

Pattern one_of(const Pattern::Characters& characters) {
    Pattern pattern{.kind = Pattern::Kind::character, .characters = characters, .shortest = 1, .longest = 1};
    const auto add = [&](int first, int last) {
        for (int c = first; c <= last; ++c) {
            if (characters[c] && pattern.printable.find(static_cast<char>(c)) == std::string::npos) {
                pattern.printable += static_cast<char>(c);
            }
        }
    };
    add('a', 'z');
    add('A', 'Z');
    add('0', '9');
    add(' ', '~');
    if (pattern.printable.empty()) {
        add(0, 255);
    }
    return pattern;
}

class PatternParser {
public:
    explicit PatternParser(std::string_view expression) : whole_{expression}, rest_{expression} {}

    Pattern whole() {
        Pattern pattern = choice(0);
        require(rest_.empty());
        return pattern;
    }

private:
    void require(bool sound) const {
        if (!sound) {
            throw bad_input("`{0}` is not a regular expression, or is nested too deeply.",
                            one_line(whole_.substr(0, 60)));
        }
    }

    bool take(std::string_view text) {
        const bool found = rest_.starts_with(text);
        rest_.remove_prefix(found ? text.size() : 0);
        return found;
    }

    unsigned char next() {
        require(!rest_.empty());
        const char c = rest_.front();
        rest_.remove_prefix(1);
        return static_cast<unsigned char>(c);
    }

    Pattern choice(int depth) {
        Pattern pattern{.kind = Pattern::Kind::choice, .shortest = Pattern::unbounded};
        do {
            const Pattern& part = pattern.parts.emplace_back(sequence(depth));
            pattern.shortest = std::min(pattern.shortest, part.shortest);
            pattern.longest = std::max(pattern.longest, part.longest);
        } while (take("|"));
        return pattern.parts.size() == 1 ? std::move(pattern.parts[0]) : std::move(pattern);
    }

    Pattern sequence(int depth) {
        Pattern pattern;
        while (!rest_.empty() && rest_.front() != '|' && rest_.front() != ')') {
            const Pattern& part = pattern.parts.emplace_back(repeated(atom(depth)));
            pattern.shortest = std::min(pattern.shortest + part.shortest, Pattern::unbounded);
            pattern.longest = std::min(pattern.longest + part.longest, Pattern::unbounded);
        }
        return pattern.parts.size() == 1 ? std::move(pattern.parts[0]) : std::move(pattern);
    }

    Pattern repeated(Pattern part) {
        for (int stacked = 0; !rest_.empty() && std::string_view{"*+?{"}.find(rest_.front()) != std::string::npos;) {
            require(++stacked <= 2);
            const unsigned char sign = next();
            Pattern outer{
                .kind = Pattern::Kind::repeat, .least = sign == '+', .most = sign == '?' ? 1 : Pattern::unbounded};
            if (sign == '{') {
                outer.least = outer.most = count();
                if (take(",")) {
                    outer.most = rest_.starts_with('}') ? Pattern::unbounded : count();
                }
                require(take("}") && outer.least <= outer.most);
            }
            outer.shortest = std::min(part.shortest * outer.least, Pattern::unbounded);
            outer.longest = std::min(part.longest * outer.most, Pattern::unbounded);
            outer.parts.push_back(std::move(part));
            part = std::move(outer);
        }
        return part;
    }

    std::size_t count() {
        require(!rest_.empty() && is_digit(rest_.front()));
        std::size_t number = 0;
        while (!rest_.empty() && is_digit(rest_.front())) {
            number = number * 10 + (next() - '0');
            require(number < Pattern::unbounded);
        }
        return number;
    }

    Pattern atom(int depth) {
        switch (const unsigned char c = next()) {
            case '(': {
                require(depth < deepest_pattern);
                Pattern inner = choice(depth + 1);
                require(take(")"));
                return inner;
            }
            case '[':
                return one_of(bracket());
            case '.':
                return one_of(Pattern::Characters{}.set());
            case '^':
                return {.kind = Pattern::Kind::start};
            case '$':
                return {.kind = Pattern::Kind::end};
            default:
                require(c != '*' && c != '+' && c != '?' && c != '{');
                return one_of(Pattern::Characters{}.set(c == '\\' ? next() : c));
        }
    }

    Pattern::Characters bracket() {
        const bool negated = take("^");
        Pattern::Characters characters;
        do {
            if (take("[:")) {
                characters |= named_class();
                continue;
            }
            const unsigned char first = next();
            const unsigned char last = !rest_.starts_with("-]") && take("-") ? next() : first;
            require(first <= last);
            for (unsigned c = first; c <= last; ++c) {
                characters.set(c);
            }
        } while (!take("]"));
        return negated ? ~characters : characters;
    }

    Pattern::Characters named_class() {
        using Type = std::ctype_base;
        static const std::map<std::string_view, Type::mask> classes{
            {"alnum", Type::alnum}, {"alpha", Type::alpha}, {"blank", Type::blank}, {"cntrl", Type::cntrl},
            {"digit", Type::digit}, {"graph", Type::graph}, {"lower", Type::lower}, {"print", Type::print},
            {"punct", Type::punct}, {"space", Type::space}, {"upper", Type::upper}, {"xdigit", Type::xdigit}};
        const auto found = classes.find(rest_.substr(0, rest_.find(':')));
        require(found != classes.end() && take(found->first) && take(":]"));
        Pattern::Characters characters;
        for (int c = 0; c < 128; ++c) {
            characters[c] = (std::ctype<char>::classic_table()[c] & found->second) != 0;
        }
        return characters;
    }

    std::string_view whole_, rest_;
};

// Follows every way to match at once, as a sorted list of positions, so nothing backtracks.
struct Matcher {
    using Positions = std::vector<std::size_t>;
    std::string_view text;
    Budget& budget;

    // Where the run of the characters that goes on at `from` ends, or `limit` if that is sooner.
    [[nodiscard]] std::size_t run_end(const Pattern& character, std::size_t from, std::size_t limit) const {
        std::size_t end = from;
        while (end < std::min(limit, text.size()) && character.characters[static_cast<unsigned char>(text[end])]) {
            ++end;
        }
        budget.spend(1 + (end - from) / 4);
        return end;
    }

    [[nodiscard]] Positions ends(const Pattern& pattern, Positions starts) const {
        budget.spend(1 + starts.size());
        switch (pattern.kind) {
            case Pattern::Kind::character:
                std::erase_if(starts, [&](std::size_t at) { return run_end(pattern, at, at + 1) == at; });
                std::ranges::for_each(starts, [](std::size_t& at) { ++at; });
                return starts;
            case Pattern::Kind::sequence:
                for (auto part = pattern.parts.begin(); part != pattern.parts.end() && !starts.empty(); ++part) {
                    starts = ends(*part, std::move(starts));
                }
                return starts;
            case Pattern::Kind::choice:
                return choice_ends(pattern, starts);
            case Pattern::Kind::repeat:
                return pattern.parts[0].kind == Pattern::Kind::character ? run_ends(pattern, starts)
                                                                         : repeat_ends(pattern, std::move(starts));
            default:
                std::erase_if(starts, [&](std::size_t at) {
                    return at != (pattern.kind == Pattern::Kind::start ? 0 : text.size());
                });
                return starts;
        }
    }

    [[nodiscard]] Positions choice_ends(const Pattern& pattern, const Positions& starts) const {
        Positions all;
        for (const Pattern& part : pattern.parts) {
            if (const Positions some = ends(part, starts); !some.empty()) {
                Positions both;
                std::ranges::set_union(all, some, std::back_inserter(both));
                budget.spend(both.size());
                all = std::move(both);
            }
        }
        return all;
    }

    [[nodiscard]] Positions run_ends(const Pattern& pattern, const Positions& starts) const {
        Positions all;
        std::size_t end = 0;
        for (const std::size_t start : starts) {
            end = run_end(pattern.parts[0], std::max(end, start), start + pattern.most);
            for (std::size_t at = std::max(start + pattern.least, all.empty() ? 0 : all.back() + 1); at <= end; ++at) {
                all.push_back(at);
            }
        }
        return all;
    }

    [[nodiscard]] Positions repeat_ends(const Pattern& pattern, Positions frontier) const {
        std::unordered_set<std::size_t> reached;
        for (std::size_t round = 0; !frontier.empty(); ++round) {
            if (round >= pattern.least) {
                std::erase_if(frontier, [&](std::size_t at) { return !reached.insert(at).second; });
            }
            if (round == pattern.most) {
                break;
            }
            frontier = ends(pattern.parts[0], std::move(frontier));
        }
        Positions all{reached.begin(), reached.end()};
        std::ranges::sort(all);
        return all;
    }
};

}  // namespace

Pattern Pattern::parse(std::string_view expression) {
    return PatternParser{expression}.whole();
}

std::optional<std::size_t> Pattern::match(std::string_view text, Budget& budget) const {
    const Matcher matcher{text, budget};
    // Most patterns are one set of characters, perhaps repeated.
    if (kind == Kind::character || (kind == Kind::repeat && parts[0].kind == Kind::character)) {
        const std::size_t length = matcher.run_end(kind == Kind::repeat ? parts[0] : *this, 0, longest);
        return length >= shortest ? std::optional{length} : std::nullopt;
    }
    const auto ends = matcher.ends(*this, {0});
    return ends.empty() ? std::nullopt : std::optional{ends.back()};
}

}  // namespace gavel::problems::grammar
