#include "judge/similarity/vocabulary.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "support/strings.hpp"

namespace gavel::similarity {
namespace {

std::set<std::string, std::less<>> word_set(std::string_view text) {
    const auto words = words_of(text);
    return {words.begin(), words.end()};
}

}  // namespace

bool is_type_word(std::string_view word) {
    static const auto words = word_set(
        "int long short char float double bool boolean byte void unsigned signed auto var const constexpr final static "
        "inline register public private protected size_t int64_t uint64_t ll std Integer Long Double Character "
        "Boolean");
    return words.contains(word);
}

bool is_given_word(std::string_view word) {
    static const auto words = word_set(
        "if else elif for while do switch case default break continue return new delete try catch except throw class "
        "struct def lambda in is not and or true false True False null nullptr None sizeof this self goto yield "
        "cin cout endl scanf printf puts input print range len map set list dict sorted sort reverse swap min max abs "
        "sum vector string pair queue stack deque memset String System out Math Arrays Collections Scanner ArrayList "
        "List HashMap Map HashSet Set TreeMap TreeSet StringBuilder LinkedList Queue PriorityQueue length size add get "
        "put append push push_back pop begin end first second println charAt split");
    return words.contains(word);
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
