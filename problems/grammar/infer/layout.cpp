#include "problems/grammar/infer/layout.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "problems/grammar/infer/lines.hpp"
#include "support/strings.hpp"

namespace gavel::problems::grammar {
namespace {

// What a layout pays for each part. The less a part explains of the tests, the dearer it is.
namespace price {
constexpr int most = 450, row = 10, word = 1, loop = 10, constant = 15, mixed_kinds = 25, tagged = 40, closed = 60,
              sentinel = 25, doubtful = 45, until_end = 90, open = 95, text = 105, surplus = 100, numbers_as_text = 150,
              blank_lines = 3 * row;
// For a count other than a plain number: the round, one less, one more, twice it, or the product of two.
constexpr int round = 4, one_less = 5, one_more = 7, twice = 12, product = 14;
// For each further word of a list's group, and each word after the list.
constexpr int open_group = 2, group = 3, foot = 9;
// The fewer tests there are, the less a count that fits them proves, so reading to the end costs less.
constexpr int until_end_at_least = 35, until_end_per_test = 12;
// Most layouts are cheap, and a low limit prunes most, so the search is repeated with each of these.
constexpr std::array limits{45, 60, 75, 90, 110, 140, 180, 230, 300, most};
}  // namespace price

constexpr std::size_t widest_head = 10, longest_block = 12, longest_body = 6, deepest_loop = 3;
// So that the search ends soon. The unit is one line looked at.
constexpr std::size_t layout_work = 20'000'000, work_per_line = 50, work_per_cursor = 10;
// Wider heads, groups and feet of lists are rare, as are counts from further back, and each multiplies the search.
constexpr std::size_t widest_list_head = 4, widest_group = 4, widest_foot = 2, slots_in_reach = 12;
constexpr std::uint32_t widest_open_head = 2, widest_open_group = 2;
// Without a count, fewer words are fields of their own, and fewer lines rows of their own.
constexpr int shortest_fixed_list = 6, shortest_fixed_loop = 4, longest_fixed_loop = 100;
// One test in so many may have a mistyped count. One in so many must have words for a line to be text.
constexpr int tests_per_surplus = 5, tests_per_prose = 3;
// A count that is not plain may fit by chance, unless it takes several values or a large one.
constexpr int least_count_values = 3, least_convincing_count = 10;
// An unusual last line is a sentinel only if it is short and several tests share it.
constexpr std::size_t least_tests_of_a_sentinel = 3, longest_sentinel = 12;

using Cursors = std::vector<Cursor>;
using Parts = std::vector<Part>;
template <typename T>
using Priced = std::vector<std::pair<T, int>>;

bool is_usual_sentinel(std::string_view line) {
    static const std::set<std::string> words{"0", "-1",  "0.0",  "0.00", "#",    ".",         "*",
                                             "$", "end", "stop", "quit", "exit", "endofinput"};
    bool usual = !line.empty();
    while (usual && !line.empty()) {
        usual = words.contains(lower_case(take_word(line)));
    }
    return usual;
}

bool is_ragged(const Part& part) {
    return part.row.tail == Row::Tail::open || std::ranges::any_of(part.body, is_ragged);
}

// Branch and bound over layouts, a part at a time and in all tests at once. Inside a loop that is still open only
// its first round is known, so each way to close it is then tried on every round.
class LayoutSearch {
public:
    LayoutSearch(std::span<const std::string_view> texts, bool keep_blank, int limit) : limit_{limit} {
        for (const std::string_view text : texts) {
            const auto& lines = tests_.emplace_back(measured_lines(text, keep_blank));
            most_work_ += work_per_line * lines.size();
            start_.push_back({.rest = lines,
                              .blanks_left = keep_blank ? most_dropped_lines : 0,
                              .room = lines.size() + most_dropped_lines});
        }
    }

    std::optional<Layout> cheapest() {
        int dearest = limit_;
        std::optional<Layout> best;
        for (const int limit : price::limits) {
            limit_ = std::min(limit, dearest);
            Parts parts;
            reached_.clear();
            extend(parts, start_, 0, 0, [&](const Parts& whole, const Cursors& ends, int cost) {
                const auto unfinished =
                    std::ranges::count_if(ends, [](const Cursor& end) { return !end.rest.empty(); });
                cost += unfinished > 0 ? price::surplus : 0;
                if (cost < dearest && unfinished * tests_per_surplus <= std::ssize(ends)) {
                    dearest = cost;
                    limit_ = std::min(limit_, cost);
                    best = Layout{.parts = whole,
                                  .blank_lines_count = start_[0].blanks_left > 0,
                                  .surplus = unfinished > 0,
                                  .price = cost};
                }
            });
            if (limit >= dearest) {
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
        if (parts.size() == (depth == 0 ? longest_block : longest_body) || cost + price::row >= limit_ ||
            work_ > most_work_ || std::ranges::all_of(cursors, [](const Cursor& cursor) { return !cursor.line(); })) {
            return;
        }
        const auto go_on = [&](Part part, int total) {
            const auto after = total < limit_ ? passed(part, cursors) : std::nullopt;
            total += after && depth == 0 ? doubt_about(part, *after) : 0;
            if (after && total < limit_ && (depth > 0 || (is_borne_out(part) && is_first_at(*after, total)))) {
                parts.push_back(std::move(part));
                extend(parts, *after, depth, total, found);
                parts.pop_back();
            }
        };
        const Priced<Part> loops = depth < deepest_loop ? loops_at(cursors, depth) : Priced<Part>{};
        const auto try_loops = [&](bool counted) {
            for (const auto& option : loops) {
                const Part& loop = option.first;
                if (loop.count.slot.has_value() != counted || cost + option.second >= limit_) {
                    continue;
                }
                Parts body;
                if (const Cursors inside = entered(loop, cursors); !inside.empty()) {
                    extend(body, inside, depth + 1, cost + option.second,
                           [&](const Parts& whole, const Cursors&, int total) {
                               Part closed = loop;
                               closed.body = whole;
                               go_on(std::move(closed), total);
                           });
                }
            }
        };
        // The likeliest come first, so that a good layout soon bounds the rest.
        try_loops(true);
        for (const auto& [row, its_price] : rows_at(cursors)) {
            // In a first round every line passes for tagged or mixed, so a body may have only two such guesses.
            if (its_price < price::mixed_kinds || depth == 0 || std::ranges::count_if(parts, is_guess) < 2) {
                go_on(row, cost + its_price);
            }
        }
        try_loops(false);
    }

    std::optional<Cursors> passed(Part& part, const Cursors& cursors) {
        Cursors after;
        for (const Cursor& cursor : cursors) {
            work_ += work_per_cursor;
            Cursor& moved = after.emplace_back(cursor);
            if (!moved.pass(part, work_) ||
                (part.kind == Part::Kind::row && moved.rest.size() < cursor.rest.size() && moved.room-- == 0)) {
                return std::nullopt;
            }
        }
        return after;
    }

    // In a few short tests, chance supplies a 0, a 1, or a number that is one off.
    static int doubt_about(const Part& part, const Cursors& after) {
        const Count& count = part.kind == Part::Kind::row ? part.row.count : part.count;
        if (!count.slot) {
            return 0;
        }
        std::set<std::int64_t> values;
        std::ranges::transform(after, std::inserter(values, values.end()),
                               [&](const Cursor& cursor) { return cursor.value_of(count); });
        const bool plain = count.plus <= 0 && count.times == 1 && !count.factor;
        return *values.rbegin() <= 1 ||
                       (!plain && values.size() < least_count_values && *values.rbegin() < least_convincing_count)
                   ? price::doubtful
                   : 0;
    }

    static bool is_guess(const Part& part) {
        return part.kind == Part::Kind::row &&
               (part.row.tail == Row::Tail::none ? !part.numbers : part.row.tail != Row::Tail::counted);
    }

    // Any lines pass for tagged until their first words repeat, half of them at least.
    static bool is_borne_out(const Part& part) {
        return (part.widths.empty() || part.tagged_lines > part.widths.size() + part.widths.size() / 2) &&
               std::ranges::all_of(part.body, is_borne_out);
    }

    // Whether nothing as cheap has led to the same places with the same slots.
    bool is_first_at(const Cursors& cursors, int cost) {
        std::vector<std::size_t> places{cursors[0].slots.size()};
        std::ranges::transform(cursors, std::back_inserter(places),
                               [](const Cursor& cursor) { return cursor.rest.size() + cursor.blanks_left; });
        const auto [known, fresh] = reached_.try_emplace(std::move(places), cost);
        return fresh || std::exchange(known->second, std::min(known->second, cost)) > cost;
    }

    // The tests in which the loop has a first round. None if it cannot fit in one of them.
    Cursors entered(const Part& loop, const Cursors& cursors) {
        Cursors inside;
        for (const Cursor& cursor : cursors) {
            work_ += work_per_cursor;
            const bool ends = cursor.rest.empty() || cursor.rest[0].text == loop.sentinel;
            const std::int64_t rounds = loop.kind == Part::Kind::counted
                                            ? cursor.value_of(loop.count)
                                            : !(ends && (cursor.rest.empty() || !loop.sentinel.empty()));
            const std::size_t room = cursor.rest.size() + cursor.blanks_left;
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
    static Priced<Count> counts_at(const Cursor& cursor, std::size_t head, bool of_words) {
        const std::size_t slots = cursor.slots.size() + head;
        const auto is_round = [&](std::size_t slot) { return slot < cursor.slots.size() && !cursor.slots[slot].line; };
        Priced<Count> counts;
        for (std::size_t slot = slots; slot-- > slots - std::min<std::size_t>(slots, slots_in_reach);) {
            if (is_round(slot)) {
                // Only the lines of a triangle grow with the round.
                counts.insert(counts.end(), of_words, {{.slot = slot}, price::round});
                continue;
            }
            counts.push_back({{.slot = slot}, 0});
            counts.push_back({{.slot = slot, .plus = -1}, price::one_less});
            counts.push_back({{.slot = slot, .plus = 1}, price::one_more});
            counts.push_back({{.slot = slot, .times = 2}, price::twice});
            for (std::size_t factor = slot; factor < std::min(slot + 2, slots) && !is_round(factor); ++factor) {
                counts.push_back({{.slot = slot, .factor = factor}, price::product});
            }
        }
        // Of equals the first is kept, and sizes are mostly used in the order in which they are given.
        std::ranges::sort(counts, {}, [](const auto& count) {
            return std::tuple{count.second, count.first.slot, count.first.factor};
        });
        return counts;
    }

    Priced<Part> rows_at(const Cursors& cursors) {
        const Cursor& model = *std::ranges::max_element(
            cursors, {}, [](const Cursor& cursor) { return cursor.line() ? cursor.line()->words + 1 : 0; });
        const Line& line = *model.line();
        const int words = static_cast<int>(line.words);
        Priced<Part> rows;
        for (std::size_t head = 0; head <= std::min<std::size_t>(line.words, widest_list_head); ++head) {
            add_lists(model, head, rows);
        }
        if (line.words <= widest_head) {
            rows.push_back({{.row = {.head = line.words}, .numbers = line.numbers}, price::row + words * price::word});
            rows.push_back({{.row = {.head = line.words}}, price::row + words * price::word + price::mixed_kinds});
        }
        if (line.words >= shortest_fixed_list) {
            const int mixed = line.numbers == 0 || (line.numbers & Line::only_numbers) != 0 ? 0 : price::mixed_kinds;
            rows.push_back({{.row = {.tail = Row::Tail::counted, .count = {.plus = words}}}, price::constant + mixed});
        }
        rows.push_back({{.row = {.head = 1, .tail = Row::Tail::tagged}}, price::tagged});
        for (const char* closer : {"0", "-1"}) {
            rows.push_back({{.row = {.tail = Row::Tail::closed, .closer = closer}}, price::closed});
        }
        add_open_lists(line, rows);
        const auto is_prose = [](const Cursor& cursor) {
            return cursor.line() && (cursor.line()->numbers & Line::only_numbers) == 0;
        };
        if (std::ranges::count_if(cursors, is_prose) * tests_per_prose >= std::ssize(cursors)) {
            rows.push_back({{.row = {.tail = Row::Tail::text}, .numbers = 0}, price::text});
            rows.push_back({{.row = {.tail = Row::Tail::text}}, price::text + price::numbers_as_text});
        }
        return rows;
    }

    // Its numbers and other words must follow one pattern. With no numbers at all it would be text.
    static void add_open_lists(const Line& line, Priced<Part>& rows) {
        for (std::uint32_t group = 1; group <= widest_open_group; ++group) {
            for (std::uint32_t head = 0; head <= widest_open_head && head + group * group <= line.words; ++head) {
                std::uint32_t numbers = 0;
                for (std::uint32_t word = 0; word < Line::marked_words; ++word) {
                    numbers |= (line.numbers >> (word < head ? word : head + (word - head) % group) & 1) << word;
                }
                const bool uniform = numbers == 0 || numbers == Line::only_numbers - 1;
                if (numbers != 0 && (!uniform || head + group == 1)) {
                    rows.push_back(
                        {{.row = {.head = head, .tail = Row::Tail::open, .group = group}, .numbers = numbers},
                         price::open + static_cast<int>(head + price::open_group * group)});
                }
            }
        }
    }

    void add_lists(Cursor model, std::size_t head, Priced<Part>& rows) {
        const Priced<Count> counts = counts_at(model, head, true);
        for (std::size_t word = 0; word < head; ++word) {
            model.slots.push_back({model.line(), static_cast<std::int64_t>(word)});
        }
        work_ += 2 * counts.size();
        for (const auto& [count, its_price] : counts) {
            const std::int64_t groups = model.value_of(count);
            for (std::size_t group = 1; group <= widest_group && groups >= 0 && groups <= model.line()->words;
                 ++group) {
                const std::size_t foot = model.line()->words - head - groups * group;
                if (foot <= widest_foot && (foot == 0 || count.plus == 0)) {
                    rows.push_back({{.row = {head, Row::Tail::counted, count, group, foot}},
                                    price::row + its_price +
                                        static_cast<int>(head + price::group * (group - 1) + price::foot * foot)});
                }
            }
        }
    }

    [[nodiscard]] Priced<Part> loops_at(const Cursors& cursors, std::size_t depth) const {
        Priced<Part> loops;
        for (const auto& [count, its_price] : counts_at(cursors[0], 0, false)) {
            loops.push_back({{.kind = Part::Kind::counted, .count = count}, price::loop + its_price});
        }
        const auto lines = cursors[0].rest.first(std::min<std::size_t>(cursors[0].rest.size(), longest_fixed_loop + 1));
        const auto unlike = std::ranges::find_if(lines, [&](const Line& line) { return line.words != lines[0].words; });
        if (const auto alike = unlike - lines.begin();
            alike >= shortest_fixed_loop && alike <= longest_fixed_loop && depth <= 1) {
            loops.push_back({{.kind = Part::Kind::counted, .count = {.plus = alike}}, price::loop + price::constant});
        }
        if (!cursors[0].rest.empty()) {
            const std::string_view last = cursors[0].rest.back().text;
            const bool shared = std::ranges::all_of(
                cursors, [&](const Cursor& cursor) { return !cursor.rest.empty() && cursor.rest.back().text == last; });
            std::set<std::string_view> sentinels;
            if (shared && (is_usual_sentinel(last) ||
                           (cursors.size() >= least_tests_of_a_sentinel && last.size() <= longest_sentinel))) {
                sentinels.insert(last);
            }
            if (const auto usual = std::ranges::find_if(lines, is_usual_sentinel, &Line::text); usual != lines.end()) {
                sentinels.insert(usual->text);
            }
            for (const std::string_view sentinel : sentinels) {
                loops.push_back(
                    {{.kind = Part::Kind::until_sentinel, .sentinel = std::string{sentinel}},
                     price::sentinel + (sentinel == last && is_usual_sentinel(last) ? 0 : price::doubtful)});
            }
        }
        if (depth == 0) {
            loops.push_back(
                {{.kind = Part::Kind::until_end},
                 std::min(price::until_end,
                          price::until_end_at_least + price::until_end_per_test * static_cast<int>(cursors.size()))});
        }
        return loops;
    }

    std::vector<std::vector<Line>> tests_;
    Cursors start_;
    std::map<std::vector<std::size_t>, int> reached_;
    int limit_;
    std::size_t work_ = 0, most_work_ = layout_work;
};

}  // namespace

std::optional<Layout> find_layout(std::span<const std::string_view> texts) {
    auto plain = LayoutSearch{texts, false, price::most}.cheapest();
    if (!plain || plain->surplus || std::ranges::any_of(plain->parts, is_ragged)) {
        std::vector<std::string> flowed;
        std::ranges::transform(texts, std::back_inserter(flowed), one_word_a_line);
        const std::vector<std::string_view> views{flowed.begin(), flowed.end()};
        // Only counts will do, since any words at all make a list that runs to the end.
        auto flowing = LayoutSearch{views, false, price::until_end}.cheapest();
        if (flowing && texts.size() > 1 &&
            std::ranges::any_of(flowing->parts, [](const Part& part) { return part.count.slot.has_value(); })) {
            flowing->flowing = true;
            return flowing;
        }
    }
    const bool has_blanks = std::ranges::any_of(texts, [](std::string_view text) {
        return text.empty() || text.starts_with('\n') || text.find("\n\n") != std::string_view::npos;
    });
    // Blank lines that every test keeps in the same places are worth their price, as programs may count on them.
    if (!plain || has_blanks || plain->price >= price::doubtful) {
        const int allowance = has_blanks ? price::blank_lines : 0;
        if (auto spaced = LayoutSearch{texts, true, plain ? plain->price + allowance : price::most}.cheapest()) {
            return spaced;
        }
    }
    return plain;
}

}  // namespace gavel::problems::grammar
