#include "judge/similarity/vocabulary.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "support/strings.hpp"

namespace gavel::similarity {
namespace {

constexpr char borrowed_mark = '\0';  // No source that is compared holds one.

constexpr std::string_view type_words =
    "int long short char float double bool boolean byte void unsigned signed auto var const constexpr final static "
    "inline register public private protected size_t int64_t uint64_t ll std Integer Long Double Character "
    "Boolean";

constexpr std::string_view given_words =
    "if else elif for while do switch case default break continue return new delete try catch except throw class "
    "struct def lambda in is not and or true false True False null nullptr None sizeof this self goto yield "
    "cin cout endl scanf printf puts input print range len map set list dict sorted sort reverse swap min max abs "
    "sum vector string pair queue stack deque memset String System out Math Arrays Collections Scanner ArrayList "
    "List HashMap Map HashSet Set TreeMap TreeSet StringBuilder LinkedList Queue PriorityQueue length size add get "
    "put append push push_back pop begin end first second println charAt split";

std::set<std::string, std::less<>> word_set(std::string_view text) {
    const auto words = words_of(text);
    return {words.begin(), words.end()};
}

}  // namespace

bool is_type_word(std::string_view word) {
    static const auto words = word_set(type_words);
    return words.contains(word);
}

bool is_given_word(std::string_view word) {
    static const auto words = word_set(given_words);
    return words.contains(word);
}

bool is_keyword(std::string_view word, Syntax syntax) {
    static const auto python = word_set(
        "if else elif for while break continue return try except class def lambda in is not and or "
        "True False None yield import from self");
    static const auto c_like = word_set(
        "if else for while do switch case default break continue return try catch throw struct int long short "
        "char float double bool void unsigned signed auto const static public private protected true false null "
        "nullptr sizeof this goto");
    return (syntax == Syntax::python ? python : c_like).contains(word);
}

std::string_view as_own_name(std::string_view word) {
    static const auto names = [] {
        std::map<std::string, std::string, std::less<>> marked;
        for (const std::string_view words : {type_words, given_words, std::string_view{"from package using typedef"}}) {
            for (const std::string& known : words_of(words)) {
                marked[known] = known + borrowed_mark;
            }
        }
        return marked;
    }();
    const auto found = names.find(word);
    return found == names.end() ? word : found->second;
}

bool is_borrowed_name(std::string_view word) {
    return word.ends_with(borrowed_mark);
}

bool is_raw_input(std::string_view word) {
    static const auto words = word_set(
        "getchar getchar_unlocked fread StringTokenizer nextToken readLine BufferedReader InputStreamReader "
        "DataInputStream InputStream StreamTokenizer parseInt parseLong parseDouble read readByte readline stdin "
        "PrintWriter BufferedWriter");
    return words.contains(word);
}

bool names_a_reader(std::string_view function) {
    const std::string name = lower_case(function);
    return std::ranges::any_of(words_of("next read scan input get fast buffer"),
                               [&](const std::string& part) { return name.find(part) != std::string::npos; });
}

bool is_called_unseen(std::string_view word) {
    static const auto words = word_set("main run compare compareTo equals hashCode toString operator");
    return words.contains(word) || word.starts_with("__");
}

}  // namespace gavel::similarity
