#include "problems/grammar/infer/layout.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "problems/grammar/infer/lines.hpp"

namespace gavel::problems::grammar {
namespace {

// What a layout pays for each part. The less a part explains of the tests, the dearer it is.
namespace price {
constexpr int row = 10, word = 1, loop = 10, constant = 15, mixed_kinds = 25, tagged = 40, closed = 60, sentinel = 60,
              until_end = 90, open = 95, text = 140;
}

constexpr std::size_t widest_head = 10, longest_block = 12, deepest_loop = 3;
constexpr std::size_t layout_work = 40'000'000;

using Cursors = std::vector<Cursor>;
using Parts = std::vector<Part>;
template <typename T>
using Priced = std::vector<std::pair<T, int>>;

bool is_usual_sentinel(std::string_view line) {
    static const std::set<std::string> words{"0", "-1",  "0.0",  "0.00", "#",    ".",         "*",
                                             "$", "end", "stop", "quit", "exit", "endofinput"};
    bool usual = !line.empty();
    while (usual && !line.empty()) {
        usual = words.contains(boost::to_lower_copy(std::string{take_word(line)}));
    }
    return usual;
}

// Branch and bound over layouts, a part at a time and in all tests at once. Inside a loop that is still open only
// its first round is known, so each way to close it is then tried on every round.
class LayoutSearch {
public:
    LayoutSearch(std::span<const std::string_view> texts, bool keep_blank, int limit) : limit_{limit} {
        for (const std::string_view text : texts) {
            const auto& lines = tests_.emplace_back(lines_of(text, keep_blank));
            start_.push_back({.rest = lines, .blanks_left = keep_blank ? 2 : 0, .room = lines.size() + 2});
        }
    }

    std::optional<std::pair<Parts, int>> cheapest() {
        const int dearest = limit_;
        std::optional<std::pair<Parts, int>> best;
        for (const int limit : {60, 100, 140, 180, 230, 300, 400}) {
            limit_ = std::min(limit, dearest);
            Parts parts;
            extend(parts, start_, 0, 0, [&](const Parts& whole, const Cursors& ends, int cost) {
                if (cost < limit_ && std::ranges::all_of(ends, [](const Cursor& end) { return end.rest.empty(); })) {
                    best = {whole, limit_ = cost};
                }
            });
            if (best || limit >= dearest) {
                break;
            }
        }
        return best;
    }

private:
    using Found = std::function<void(const Parts&, const Cursors&, int cost)>;

    // Calls `found` with every block that starts with `parts`.
    void extend(Parts& parts, const Cursors& cursors, std::size_t depth, int cost, const Found& found) {
        if (!parts.empty()) {
            found(parts, cursors, cost);
        }
        if (parts.size() == longest_block || cost + price::row >= limit_ || work_ > layout_work ||
            std::ranges::all_of(cursors, [](const Cursor& cursor) { return !cursor.line(); })) {
            return;
        }
        const auto go_on = [&](Part part, int total) {
            if (const auto after = total < limit_ ? passed(part, cursors) : std::nullopt;
                after && is_borne_out(part, depth)) {
                parts.push_back(std::move(part));
                extend(parts, *after, depth, total, found);
                parts.pop_back();
            }
        };
        for (const auto& [row, its_price] : rows_at(cursors)) {
            go_on(row, cost + its_price);
        }
        if (depth == deepest_loop) {
            return;
        }
        for (const auto& [loop, its_price] : loops_at(cursors, depth)) {
            Parts body;
            if (const Cursors inside = entered(loop, cursors); !inside.empty() && cost + its_price < limit_) {
                extend(body, inside, depth + 1, cost + its_price, [&](const Parts& whole, const Cursors&, int total) {
                    Part closed = loop;
                    closed.body = whole;
                    go_on(std::move(closed), total);
                });
            }
        }
    }

    std::optional<Cursors> passed(Part& part, const Cursors& cursors) {
        Cursors after;
        for (const Cursor& cursor : cursors) {
            work_ += 10;
            Cursor& moved = after.emplace_back(cursor);
            if (!moved.pass(part, work_) ||
                (part.kind == Part::Kind::row && moved.rest.size() < cursor.rest.size() && moved.room-- == 0)) {
                return std::nullopt;
            }
        }
        return after;
    }

    // Any lines pass for tagged until their first words repeat.
    static bool is_borne_out(const Part& part, std::size_t depth) {
        return depth > 0 || (part.tagged_lines * 2 >= part.widths.size() * 3 + (part.widths.empty() ? 0 : 1) &&
                             std::ranges::all_of(part.body, [](const Part& inner) { return is_borne_out(inner, 0); }));
    }

    // The tests in which the loop has a first round. None if it cannot fit in one of them.
    Cursors entered(const Part& loop, const Cursors& cursors) {
        Cursors inside;
        for (const Cursor& cursor : cursors) {
            work_ += 10;
            const bool ends = cursor.rest.empty() || cursor.rest[0].text == loop.sentinel;
            const std::int64_t rounds = loop.kind == Part::Kind::counted
                                            ? cursor.value_of(loop.count)
                                            : !(ends && (cursor.rest.empty() || !loop.sentinel.empty()));
            const std::size_t room = std::min(cursor.room, cursor.rest.size() + cursor.blanks_left);
            if (rounds < 0 || static_cast<std::size_t>(rounds) > room) {
                return {};
            }
            if (rounds > 0) {
                inside.push_back(cursor);
                inside.back().room = room / rounds;
                inside.back().slots.push_back({nullptr, 1});
            }
        }
        return inside;
    }

    // The counts that the slots, and the first `head` words of the line itself, could give.
    static Priced<Count> counts_at(const Cursor& cursor, std::size_t head) {
        const std::size_t slots = cursor.slots.size() + head;
        Priced<Count> counts;
        for (std::size_t slot = slots; slot-- > slots - std::min<std::size_t>(slots, 12);) {
            const int extra = slot < cursor.slots.size() && !cursor.slots[slot].line ? 4 : 0;
            counts.push_back({{.slot = slot}, extra});
            counts.push_back({{.slot = slot, .plus = -1}, extra + 5});
            counts.push_back({{.slot = slot, .plus = 1}, extra + 7});
            counts.push_back({{.slot = slot, .times = 2}, extra + 12});
            for (std::size_t factor = slot; factor < std::min(slot + 2, slots); ++factor) {
                counts.push_back({{.slot = slot, .factor = factor}, extra + 14});
            }
        }
        // Of equals the first is kept, and sizes are mostly used in the order in which they are given.
        std::ranges::reverse(counts);
        return counts;
    }

    Priced<Part> rows_at(const Cursors& cursors) {
        const Cursor& model = *std::ranges::max_element(
            cursors, {}, [](const Cursor& cursor) { return cursor.line() ? cursor.line()->words + 1 : 0; });
        const Line& line = *model.line();
        const int words = static_cast<int>(line.words);
        Priced<Part> rows;
        for (std::size_t head = 0; head < std::min<std::size_t>(line.words + 1, 5); ++head) {
            add_lists(model, head, rows);
        }
        if (line.words <= widest_head) {
            rows.push_back({{.row = {.head = line.words}, .numbers = line.numbers}, price::row + words * price::word});
            rows.push_back({{.row = {.head = line.words}}, price::row + words * price::word + price::mixed_kinds});
        }
        if (line.words >= 6) {
            const int mixed = line.numbers == 0 || (line.numbers & Line::only_numbers) != 0 ? 0 : price::mixed_kinds;
            rows.push_back({{.row = {.tail = Row::Tail::counted, .count = {.plus = words}}}, price::constant + mixed});
        }
        rows.push_back({{.row = {.head = 1, .tail = Row::Tail::tagged}}, price::tagged});
        for (const char* closer : {"0", "-1"}) {
            rows.push_back({{.row = {.tail = Row::Tail::closed, .closer = closer}}, price::closed});
        }
        rows.push_back({{.row = {.tail = Row::Tail::open}}, price::open});
        if (line.words > 1) {
            rows.push_back({{.row = {.head = 1, .tail = Row::Tail::open}}, price::open + 5});
        }
        rows.push_back({{.row = {.tail = Row::Tail::text}}, price::text});
        return rows;
    }

    void add_lists(Cursor model, std::size_t head, Priced<Part>& rows) {
        const Priced<Count> counts = counts_at(model, head);
        for (std::size_t word = 0; word < head; ++word) {
            model.slots.push_back({model.line(), static_cast<std::int64_t>(word)});
        }
        work_ += 2 * counts.size();
        for (const auto& [count, its_price] : counts) {
            const std::int64_t groups = model.value_of(count);
            for (std::size_t group = 1; group <= 4 && groups >= 0 && groups <= model.line()->words; ++group) {
                const std::size_t foot = model.line()->words - head - groups * group;
                if (foot <= 2 && (foot == 0 || count.plus == 0)) {
                    rows.push_back({{.row = {head, Row::Tail::counted, count, group, foot}},
                                    price::row + its_price + static_cast<int>(head + 3 * (group - 1) + 9 * foot)});
                }
            }
        }
    }

    [[nodiscard]] Priced<Part> loops_at(const Cursors& cursors, std::size_t depth) const {
        Priced<Part> loops;
        for (const auto& [count, its_price] : counts_at(cursors[0], 0)) {
            loops.push_back({{.kind = Part::Kind::counted, .count = count}, price::loop + its_price});
        }
        const auto lines = cursors[0].rest.first(std::min<std::size_t>(cursors[0].rest.size(), 101));
        const auto unlike = std::ranges::find_if(lines, [&](const Line& line) { return line.words != lines[0].words; });
        if (const auto alike = unlike - lines.begin(); alike >= 3 && alike <= 100) {
            loops.push_back({{.kind = Part::Kind::counted, .count = {.plus = alike}}, price::loop + price::constant});
        }
        if (!cursors[0].rest.empty()) {
            const std::string_view last = cursors[0].rest.back().text;
            const bool shared = std::ranges::all_of(
                cursors, [&](const Cursor& cursor) { return !cursor.rest.empty() && cursor.rest.back().text == last; });
            std::set<std::string_view> sentinels;
            if (shared && (is_usual_sentinel(last) || (cursors.size() >= 3 && last.size() <= 12))) {
                sentinels.insert(last);
            }
            if (const auto usual = std::ranges::find_if(lines, is_usual_sentinel, &Line::text); usual != lines.end()) {
                sentinels.insert(usual->text);
            }
            for (const std::string_view sentinel : sentinels) {
                loops.push_back({{.kind = Part::Kind::until_sentinel, .sentinel = std::string{sentinel}},
                                 price::sentinel + (sentinel == last ? 0 : 20)});
            }
        }
        if (depth == 0) {
            loops.push_back({{.kind = Part::Kind::until_end}, price::until_end});
        }
        return loops;
    }

    std::vector<std::vector<Line>> tests_;
    Cursors start_;
    int limit_;
    std::size_t work_ = 0;
};

}  // namespace

std::optional<Layout> find_layout(std::span<const std::string_view> texts) {
    const auto plain = LayoutSearch{texts, false, 400}.cheapest();
    const bool has_blanks = std::ranges::any_of(texts, [](std::string_view text) {
        return text.empty() || text.starts_with('\n') || text.find("\n\n") != std::string_view::npos;
    });
    // Blank lines that every test keeps in the same places are worth their price, as programs may count on them.
    if (!plain || has_blanks || plain->second >= price::until_end) {
        const int allowance = has_blanks ? 3 * price::row : 0;
        if (const auto spaced = LayoutSearch{texts, true, plain ? plain->second + allowance : 400}.cheapest()) {
            return Layout{spaced->first, true};
        }
    }
    return plain ? std::optional{Layout{plain->first}} : std::nullopt;
}

}  // namespace gavel::problems::grammar
