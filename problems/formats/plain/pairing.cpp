#include "problems/formats/plain/pairing.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "problems/draft.hpp"
#include "problems/names.hpp"

namespace gavel::problems::plain {
namespace {

enum class Side { none, input, output };

struct Word {
    Side side = Side::none;
    int doubt = 0;  // Of two pairings, the one with less wins.
};

// From here on a word has other uses too, as "a" has in "a.in".
constexpr int vague = 10;

const std::map<std::string, Word, std::less<>>& side_words() {
    static const auto words = [] {
        std::map<std::string, Word, std::less<>> all;
        const auto add = [&](Side side, int doubt, std::string_view list) {
            for (const std::string& word : words_of(list)) {
                all[word] = {side, doubt};
            }
        };
        add(Side::input, 0, "in inp input inputs stdin 输入 輸入");
        add(Side::input, vague, "i ins dat data tst test tests q question");
        add(Side::output, 0, "ans answer answers expected 答案");
        add(Side::output, 1, "out output outputs outp oup stdout diff 输出 輸出");
        add(Side::output, vague, "a o ou outs ok sol solution solutions res result results exp expect cor correct std");
        return all;
    }();
    return words;
}

Word word_of(std::string_view piece) {
    const auto found = side_words().find(lower_case(piece));
    return found == side_words().end() ? Word{} : found->second;
}

// Takes a number, a word or one other byte off `text`. "testInput" is two words.
std::string_view take_name_piece(std::string_view& text) {
    const auto run = [&](std::size_t from, std::string_view members) {
        return std::min(text.find_first_not_of(members, from), text.size());
    };
    constexpr std::size_t two_characters = 6;
    const std::size_t capitals = run(0, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    std::size_t length =
        std::max(run(0, "0123456789"), capitals > 1 ? capitals : run(capitals, "abcdefghijklmnopqrstuvwxyz"));
    if (length == 0) {
        length = word_of(text.substr(0, two_characters)).side == Side::none ? 1 : two_characters;
    }
    const std::string_view piece = text.substr(0, length);
    text.remove_prefix(piece.size());
    return piece;
}

constexpr std::string_view separators = "/._- ";

struct LooseFile {
    explicit LooseFile(const std::string& file_path) : path{file_path} {
        for (std::string_view rest = path; !rest.empty();) {
            const std::string piece = lower_case(take_name_piece(rest));
            if (const Word word = word_of(piece); word.side != Side::none) {
                words.insert(piece);
                shape += '*';
                side = word.doubt < vague ? word.side : side;
            } else {
                shape += piece;
                key += piece == "txt" || separators.find(piece) != std::string_view::npos ? "" : piece + "/";
            }
        }
    }

    [[nodiscard]] bool is_numbered() const { return key.find_first_of("0123456789") != std::string::npos; }
    // Not a scratch file such as in.txt or a.out.
    [[nodiscard]] bool is_surely(Side wanted) const {
        const std::string extension = extension_of(path);
        return side == wanted && !("/" + path).ends_with("/a.out") &&
               (is_numbered() || (!extension.empty() && word_of(extension.substr(1)).doubt < vague &&
                                  word_of(extension.substr(1)).side == wanted));
    }

    std::string path;
    std::string key;    // All but those words, separators and "txt": the same for an input and its answer.
    std::string shape;  // With a star for each of those words.
    std::multiset<std::string> words;
    Side side = Side::none;  // By the last word that is not vague.
    bool used = false;
};

// Empty when the two cannot be a test.
std::optional<int> doubt_of(const LooseFile& input, const LooseFile& answer) {
    if (input.side == Side::output || answer.side == Side::input ||
        (input.side == Side::none && answer.side == Side::none && !input.is_numbered())) {
        return std::nullopt;
    }
    if (("/" + answer.path).ends_with("/a.out") && !input.words.contains("a")) {
        return std::nullopt;
    }
    int doubt = input.shape == answer.shape ? 0 : 2;
    for (const auto& [own, other, side] :
         {std::tuple{&input, &answer, Side::input}, std::tuple{&answer, &input, Side::output}}) {
        std::vector<std::string> differing;
        std::ranges::set_difference(own->words, other->words, std::back_inserter(differing));
        if (differing.empty() && side == Side::output) {
            return std::nullopt;
        }
        doubt += differing.empty() ? 2 * vague : 0;
        for (const std::string& word : differing) {
            if (word_of(word).side != side) {
                return std::nullopt;
            }
            doubt += word_of(word).doubt;
        }
    }
    return doubt;
}

// "input/sum.in.3.txt" gives "sum.3".
std::string name_of(const std::string& input) {
    if (extension_of(input) == ".in" && !names_a_side(std::filesystem::path{input}.parent_path().native())) {
        return without_extension(input);
    }
    std::string name;
    for (std::string_view rest = input; !rest.empty();) {
        const std::string_view piece = take_name_piece(rest);
        const bool is_separator = separators.find(piece) != std::string_view::npos;
        const bool after_separator = name.empty() || separators.find(name.back()) != std::string_view::npos;
        if (piece == "/" && after_separator && !name.empty()) {
            name.back() = '/';
        } else if (!(is_separator && after_separator) && lower_case(piece) != "txt" &&
                   !(word_of(piece).side == Side::input && (word_of(piece).doubt < vague || piece == "I"))) {
            name += piece;
        }
    }
    name.resize(name.find_last_not_of(separators) + 1);
    return name.empty() ? input : name;
}

// Of files that share a key.
void pair_namesakes(std::vector<LooseFile>& files, Pairing& pairing) {
    constexpr std::size_t most_namesakes = 64;
    std::vector<std::tuple<int, LooseFile*, LooseFile*>> candidates;
    for (std::size_t i = 0; files.size() <= most_namesakes && i < files.size(); ++i) {
        for (LooseFile& answer : files) {
            if (const auto doubt = doubt_of(files[i], answer)) {
                candidates.emplace_back(*doubt, &files[i], &answer);
            }
        }
    }
    std::ranges::sort(candidates);
    std::map<const LooseFile*, std::size_t> places;
    for (const auto& [doubt, input, answer] : candidates) {
        if (!input->used && !answer->used) {
            input->used = answer->used = true;
            places[input] = pairing.tests.size();
            pairing.tests.push_back({name_of(input->path), input->path, answer->path});
        }
    }
    for (const auto& [doubt, input, answer] : candidates) {
        if (!answer->used && places.contains(input) && doubt < vague) {
            answer->used = true;
            pairing.tests[places[input]].rival = answer->path;
        }
    }
    for (const LooseFile& file : files) {
        if (!file.used && file.is_surely(Side::input)) {
            pairing.tests.push_back({name_of(file.path), file.path});
        } else if (!file.used && file.is_surely(Side::output)) {
            pairing.lone_answers.push_back(file.path);
        }
    }
}

bool may_be_test(const std::string& path) {
    static const std::set<std::string> others{".md", ".pdf", ".tex", ".html", ".doc", ".docx", ".exe",  ".class",
                                              ".sh", ".bat", ".h",   ".zip",  ".rar", ".7z",   ".yaml", ".ctd"};
    return !is_source_name(path) && !is_picture_name(path) && !others.contains(extension_of(path));
}

}  // namespace

Pairing pair_tests(const std::vector<std::string>& paths) {
    std::map<std::string, std::vector<LooseFile>> by_key;
    for (const std::string& path : paths) {
        if (may_be_test(path)) {
            LooseFile file{path};
            by_key[file.key].push_back(file);
        }
    }
    Pairing pairing;
    for (auto& [key, files] : by_key) {
        pair_namesakes(files, pairing);
    }
    std::ranges::sort(pairing.tests, naturally_before, &PairedTest::name);
    return pairing;
}

bool names_a_side(std::string_view name) {
    return LooseFile{std::string{name}}.side != Side::none;
}

}  // namespace gavel::problems::plain
