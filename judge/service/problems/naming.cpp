#include "judge/service/problems/naming.hpp"

#include <set>

#include "judge/store/problems.hpp"
#include "problems/limits.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

std::vector<std::string> distinct_tags(const std::vector<std::string>& lists) {
    std::vector<std::string> tags;
    std::set<std::string> seen{""};
    for (std::string list : lists) {
        for (const std::string_view separator : {"，", "、", "；", ";"}) {
            list = replaced(list, separator, ",");
        }
        list = replaced(list, "\u3000", " ");
        for (std::string_view rest = list; !rest.empty();) {
            const std::string_view tag = trimmed(take_until(rest, ","));
            if (seen.insert(lower_case(tag)).second) {
                tags.emplace_back(tag);
            }
        }
    }
    return tags;
}

bool is_tag(const std::string& tag) {
    return is_plain_line(tag, problems::limits::tag_length);
}

}  // namespace

void check_problem_id(std::string_view id) {
    if (id.empty() || id.size() > problems::limits::id_length || id[0] == '-' || id[0] == '_' ||
        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string_view::npos) {
        throw bad_input(
            "A problem's id has at most {0} lower-case letters, digits, - and _, and starts with a letter or a digit.",
            problems::limits::id_length);
    }
}

ProblemId free_problem_id(App& app, const ProblemId& wanted, const std::function<bool(const ProblemId&)>& serves) {
    ProblemId id = wanted;
    for (int count = 2; store::find_problem(app.db(), id) && !(serves && serves(id)); ++count) {
        const std::string suffix = fmt::format("-{}", count);
        id = wanted.substr(0, problems::limits::id_length - suffix.size()) + suffix;
    }
    return id;
}

std::vector<std::string> parse_tags(std::string_view list) {
    auto tags = distinct_tags({std::string{list}});
    if (tags.size() > problems::limits::tags || !std::ranges::all_of(tags, is_tag)) {
        throw bad_input("Give at most {0} tags of at most {1} characters each, with commas between them.",
                        problems::limits::tags, problems::limits::tag_length);
    }
    return tags;
}

std::vector<std::string> tidy_tags(const std::vector<std::string>& tags) {
    auto tidy = distinct_tags(tags);
    std::erase_if(tidy, std::not_fn(is_tag));
    tidy.resize(std::min(tidy.size(), problems::limits::tags));
    return tidy;
}

}  // namespace gavel::service
