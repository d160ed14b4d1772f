#include "judge/similarity/fingerprint.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <map>
#include <span>

#include "judge/similarity/essence.hpp"

namespace gavel::similarity {
namespace {

constexpr std::size_t shape_length = 10;
constexpr std::size_t named_length = 5;
// A loop's step has moved to the end of its body, far from its own line.
constexpr int most_lines_of_a_mark = 6;

Mark mark_of(std::span<const Word> run, bool named) {
    std::size_t hash = run.size();
    for (const Word& word : run) {
        if (word.chosen && !named) {
            boost::hash_combine(hash, std::ranges::find(run, word.text, &Word::text) - run.begin());
        } else {
            boost::hash_combine(hash, std::hash<std::string_view>{}(word.text));
        }
    }
    const auto [first, last] = std::ranges::minmax(run, {}, &Word::line);
    return {hash, std::max(first.line, last.line - most_lines_of_a_mark), last.line, named};
}

bool has_mark(const Fingerprint& fingerprint, const Mark& mark) {
    return std::ranges::binary_search(fingerprint, mark.hash, {}, &Mark::hash);
}

}  // namespace

Fingerprint fingerprint_of(std::string_view source, Syntax syntax) {
    const std::vector<Word> words = essence_of(source, syntax);
    Fingerprint marks;
    for (const bool named : {false, true}) {
        const std::size_t length = named ? named_length : shape_length;
        for (std::size_t i = 0; i + length <= words.size(); ++i) {
            marks.push_back(mark_of(std::span{words}.subspan(i, length), named));
        }
    }
    std::ranges::sort(marks, {}, &Mark::hash);
    return marks;
}

void discount(Fingerprint& fingerprint, const Fingerprint& given) {
    std::erase_if(fingerprint, [&](const Mark& mark) { return has_mark(given, mark); });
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
