#include "judge/similarity/fingerprint.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <unordered_set>

#include "judge/similarity/essence.hpp"
#include "judge/similarity/vocabulary.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::similarity {
namespace {

constexpr std::size_t shape_length = 10;
constexpr std::size_t named_length = 14;
// A loop's step has moved to the end of its body, far from its own line.
constexpr int most_lines_of_a_mark = 6;

// Which of the author's own names a mark holds. Of the others it holds only the pattern.
enum class KeptNames { none, borrowed, all };

Mark mark_of(std::span<const Word> run, KeptNames kept) {
    std::size_t hash = run.size();
    for (const Word& word : run) {
        if (word.chosen && kept != KeptNames::all && !(kept == KeptNames::borrowed && is_borrowed_name(word.text))) {
            boost::hash_combine(hash, std::ranges::find(run, word.text, &Word::text) - run.begin());
        } else {
            boost::hash_combine(hash, std::hash<std::string_view>{}(word.text));
        }
    }
    const auto [first, last] = std::ranges::minmax(run, {}, &Word::line);
    return {hash, std::max(first.line, last.line - most_lines_of_a_mark), last.line, kept != KeptNames::none};
}

bool has_mark(const Fingerprint& fingerprint, const Mark& mark) {
    return std::ranges::binary_search(fingerprint, mark.hash, {}, &Mark::hash);
}

// However an editor saved it. UTF-16 without its mark is ASCII between NUL bytes, and other letters matter little.
std::string plain_source(std::string_view bytes) {
    std::string text = (starts_as_utf16(bytes) ? to_utf8(bytes) : std::nullopt).value_or(std::string{bytes});
    std::erase(text, '\0');
    return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace

Fingerprint fingerprint_of(std::string_view source, Syntax syntax, std::span<const std::string> called) {
    const std::string text = syntax == Syntax::pascal ? lower_case(plain_source(source)) : plain_source(source);
    const std::vector<Word> words = essence_of(text, syntax, called);
    Fingerprint marks;
    for (std::size_t i = 0; i + shape_length <= words.size(); ++i) {
        const auto run = std::span{words}.subspan(i, shape_length);
        marks.push_back(mark_of(run, KeptNames::none));
        // Naming a variable after a word of the language is a choice that tells, even where other names differ.
        if (std::ranges::any_of(run, is_borrowed_name, &Word::text)) {
            marks.push_back(mark_of(run, KeptNames::borrowed));
        }
        if (i + named_length <= words.size()) {
            marks.push_back(mark_of(std::span{words}.subspan(i, named_length), KeptNames::all));
        }
    }
    std::ranges::sort(marks, {}, &Mark::hash);
    return marks;
}

void discount(Fingerprint& fingerprint, const Fingerprint& given) {
    std::erase_if(fingerprint, [&](const Mark& mark) { return has_mark(given, mark); });
}

void discount_libraries(std::span<Fingerprint> programs, std::span<const Fingerprint> libraries) {
    std::unordered_set<std::uint64_t> written_here;
    for (std::size_t i = 0; i < programs.size(); ++i) {
        for (const Mark& mark : programs[i]) {
            if (!has_mark(libraries[i], mark)) {
                written_here.insert(mark.hash);
            }
        }
    }
    for (Fingerprint& program : programs) {
        std::erase_if(program, [&](const Mark& mark) { return !written_here.contains(mark.hash); });
    }
}

std::set<int> matching_lines(const Fingerprint& one, const Fingerprint& other) {
    std::map<int, int> balance;  // Marks that match, less those that do not.
    for (const Mark& mark : one) {
        for (int line = mark.first_line; !mark.named && line <= mark.last_line; ++line) {
            balance[line] += has_mark(other, mark) ? 1 : -1;
        }
    }
    std::set<int> lines;
    for (const auto& [line, lead] : balance) {
        if (lead > 0) {
            lines.insert(line);
        }
    }
    return lines;
}

}  // namespace gavel::similarity
