#include "problems/formats/hydro_names.hpp"

#include <algorithm>
#include <string>

namespace gavel::problems::hydro {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

std::string_view take_last_digits(std::string_view& text) {
    const std::string_view digits = text.substr(text.find_last_not_of(decimal_digits) + 1);
    text.remove_suffix(digits.size());
    return digits;
}

struct InputName {
    std::optional<int> subtask;
    std::size_t number = 0;
    std::vector<std::string> answers;  // The first that exists counts.
};

std::vector<std::string> answer_names(const std::string& stem) {
    const std::string swapped = replaced(replaced(stem, "input", "output"), "INPUT", "OUTPUT");
    std::vector<std::string> names;
    for (const char* ending : {".out", ".OUT", ".out.txt", ".OUT.TXT", ".ans", ".ANS", ".ans.txt", ".ANS.TXT"}) {
        names.insert(names.end(), {stem + ending, swapped + ending});
    }
    if (swapped != stem) {
        names.push_back(swapped + ".txt");
    }
    return names;
}

// Such as "a7.in", "a2_7.in", "input7.txt", "7-large.in" or "a.in7".
std::optional<InputName> input_name(std::string_view name) {
    const auto number = [](std::string_view digits) { return parse_number<std::size_t>(digits).value_or(0); };
    for (const std::string_view ending : {".in.txt", ".IN.TXT", ".in", ".IN", ".txt", ".TXT"}) {
        if (!name.ends_with(ending)) {
            continue;
        }
        const std::string stem{name.substr(0, name.size() - ending.size())};
        std::string_view front = stem;
        if (const auto digits = take_last_digits(front); !digits.empty()) {
            const bool parted = front.ends_with('-') || front.ends_with('_');
            front.remove_suffix(parted ? 1 : 0);
            return InputName{parted ? parse_number<int>(take_last_digits(front)) : std::nullopt, number(digits),
                             answer_names(stem)};
        }
        const auto after = stem.find_first_not_of(decimal_digits);
        if (lower_case(ending) == ".in" && after > 0 && after == stem.find_first_of("-_") && after < stem.size()) {
            return InputName{{}, number(front.substr(0, after)), answer_names(stem)};
        }
        return std::nullopt;
    }
    const std::string digits{take_last_digits(name)};
    if (!name.ends_with(".in") && !name.ends_with(".IN")) {
        return std::nullopt;
    }
    const std::string stem = without_extension(name);
    return InputName{{},
                     number(digits),
                     {stem + ".ou" + digits, stem + ".out" + digits, stem + ".OU" + digits, stem + ".OUT" + digits}};
}

}  // namespace

std::vector<NamedCase> take_named_cases(Foreign& package) {
    std::vector<NamedCase> cases;
    for (const Entry& file : package.data.children()) {
        const auto name =
            file.is_folder() || !package.rest.contains(file.where()) ? std::nullopt : input_name(file.name());
        if (!name) {
            continue;
        }
        const auto answer = std::ranges::find_if(
            name->answers, [&](const std::string& one) { return package.data.find(one).has_value(); });
        if (answer != name->answers.end()) {
            cases.push_back({{file.name(), package.take(file.name()).file(), package.take(*answer).file()},
                             name->subtask,
                             name->number});
        }
    }
    std::ranges::sort(cases, [](const NamedCase& a, const NamedCase& b) {
        return a.number != b.number ? a.number < b.number : naturally_before(a.test.name, b.test.name);
    });
    return cases;
}

}  // namespace gavel::problems::hydro
