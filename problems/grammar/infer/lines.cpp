#include "problems/grammar/infer/lines.hpp"

#include <algorithm>

#include "problems/grammar/language/value.hpp"

namespace gavel::problems::grammar {

bool looks_numeric(std::string_view word) {
    word.remove_prefix(word.starts_with('-') ? 1 : 0);
    return !word.empty() && is_digit(word[0]) &&
           std::ranges::all_of(word, [](char c) { return is_digit(c) || c == '.'; });
}

std::string one_word_a_line(std::string_view text) {
    std::string words;
    while (!text.empty()) {
        const std::string_view word = take_word(text);
        words.append(word).append(word.empty() ? "" : "\n");
        text.remove_prefix(text.starts_with('\n') ? 1 : 0);
    }
    return words;
}

std::vector<Line> measured_lines(std::string_view text, bool keep_blank) {
    std::vector<Line> lines;
    while (!text.empty()) {
        Line line{.text = text.substr(0, text.find('\n')), .numbers = Line::only_numbers};
        text.remove_prefix(line.text.size() + 1);
        line.text.remove_prefix(std::min(line.text.find_first_not_of(" \t"), line.text.size()));
        for (std::string_view rest = line.text; !rest.empty(); ++line.words) {
            if (!looks_numeric(take_word(rest))) {
                line.numbers &= ~Line::only_numbers;
            } else if (line.words < Line::marked_words) {
                line.numbers |= 1U << line.words;
            }
        }
        if (keep_blank || line.words > 0) {
            lines.push_back(line);
        }
    }
    for (std::size_t i = lines.size(); i > 1; --i) {
        if (lines[i - 2].words == lines[i - 1].words && lines[i - 2].numbers == lines[i - 1].numbers) {
            lines[i - 2].alike += lines[i - 1].alike;
        }
    }
    return lines;
}

const Line* Cursor::line() const {
    static const Line blank{.numbers = Line::only_numbers};
    return !rest.empty() ? rest.data() : blanks_left > 0 ? &blank : nullptr;
}

std::int64_t Cursor::value_of(const Count& count) const {
    const auto value = [&](std::size_t index) -> std::int64_t {
        const Slot& slot = slots[index];
        if (!slot.line) {
            return slot.word_or_round;
        }
        std::string_view text = slot.line->text, word;
        for (std::int64_t i = 0; i <= slot.word_or_round; ++i) {
            word = take_word(text);
        }
        return word.size() <= most_count_digits ? plain_integer(word).value_or(-1) : -1;
    };
    const std::int64_t first = count.slot ? value(*count.slot) : 0, second = count.factor ? value(*count.factor) : 1;
    return first < 0 || second < 0 ? -1 : count.times * first * second + count.plus;
}

bool Cursor::fits_tail(Part& part, const Line& line) const {
    const Row& row = part.row;
    std::string_view text = line.text;
    switch (row.tail) {
        case Row::Tail::none:
            return line.words == row.head && (!part.numbers || *part.numbers == line.numbers);
        case Row::Tail::counted: {
            const std::int64_t count = value_of(row.count);
            return count >= 0 && line.words == row.head + row.foot + count * row.group;
        }
        case Row::Tail::open:
            return (line.words - row.head) % row.group == 0 &&
                   ((line.numbers ^ *part.numbers) & ((1U << std::min(line.words, Line::marked_words)) - 1)) == 0;
        case Row::Tail::closed:
            while (!text.empty() && !take_word(text).starts_with(row.closer[0])) {
            }
            return text.empty() && line.text.ends_with(row.closer) && (line.numbers & Line::only_numbers) != 0;
        case Row::Tail::tagged:
            ++part.tagged_lines;
            return part.widths.try_emplace(take_word(text), line.words).first->second == line.words &&
                   part.widths.size() <= most_tags && line.words <= widest_command;
        default:
            return !part.numbers || line.words == 0 || (line.numbers & Line::only_numbers) == 0;
    }
}

bool Cursor::pass_row(Part& part) {
    const Row& row = part.row;
    const Line* current = line();
    // A list of nothing may leave no line.
    if (row.head + row.foot == 0 && row.tail == Row::Tail::counted && (!current || current->words > 0) &&
        value_of(row.count) == 0) {
        return true;
    }
    if (!current || current->words < row.head) {
        return false;
    }
    for (std::size_t word = 0; word < row.head; ++word) {
        // A tag counts nothing.
        slots.push_back(row.tail == Row::Tail::tagged ? Slot{nullptr, -1}
                                                      : Slot{current, static_cast<std::int64_t>(word)});
    }
    blanks_left -= rest.empty();
    rest = rest.subspan(rest.empty() ? 0 : 1);
    return fits_tail(part, *current);
}

bool Cursor::pass_loop(Part& loop, std::size_t& work) {
    const std::int64_t rounds = loop.kind == Part::Kind::counted ? value_of(loop.count) : 0;
    if (rounds < 0 || rounds > std::ssize(rest) + blanks_left) {
        return false;
    }
    const std::size_t outer_slots = slots.size();
    for (std::int64_t round = 1; loop.kind == Part::Kind::counted ? round <= rounds : !rest.empty(); ++round) {
        if (loop.kind == Part::Kind::until_sentinel && rest[0].text == loop.sentinel) {
            rest = rest.subspan(1);
            return true;
        }
        const std::size_t lines = rest.size();
        const std::int64_t alike = rest.empty() ? 1 : rest[0].alike;
        slots.push_back({nullptr, round});
        if (!std::ranges::all_of(loop.body, [&](Part& part) { return pass(part, work); }) ||
            (loop.kind != Part::Kind::counted && rest.size() == lines)) {
            return false;
        }
        slots.resize(outer_slots);
        // A row of fixed width that fits one line fits those that are like it.
        const Part& first = loop.body[0];
        if (loop.body.size() == 1 && first.kind == Part::Kind::row && first.row.tail == Row::Tail::none &&
            loop.kind != Part::Kind::until_sentinel) {
            const std::int64_t skipped =
                loop.kind == Part::Kind::counted ? std::min(alike - 1, rounds - round) : alike - 1;
            rest = rest.subspan(skipped);
            round += skipped;
        }
    }
    return loop.kind != Part::Kind::until_sentinel;
}

bool Cursor::pass(Part& part, std::size_t& work) {
    ++work;
    return part.kind == Part::Kind::row ? pass_row(part) : pass_loop(part, work);
}

}  // namespace gavel::problems::grammar
