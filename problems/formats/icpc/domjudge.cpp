// DOMjudge's additions to a package: domjudge-problem.ini and .timelimit.
#include <sstream>
#include <string>

#include "problems/formats/icpc/context.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

void set_time_limit(Definition& definition, std::string_view text, std::string_view where) {
    const auto seconds = number_in(text);
    if (!seconds) {
        throw bad_input("{0} must be a number of seconds", where);
    }
    definition.time_limit = time_limit_of(*seconds, where);
}

std::string_view ini_value(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('"') || text.starts_with('\'')) {
        return text.substr(1, text.rfind(text.front()) - 1);
    }
    return trimmed(text.substr(0, text.find(';')));
}

// "float" is that too, where the package itself gives the tolerance.
bool is_default_comparison(const Context& context, std::string_view name) {
    return name == "compare" ||
           (name == "float" && context.metadata["validator_flags"].text().find("tolerance") != std::string::npos);
}

void read_ini(Context& context, const Entry& file) {
    Definition& definition = context.draft.definition;
    std::istringstream lines{file.text(limits::settings_size)};
    for (std::string line; std::getline(lines, line);) {
        const auto equals = line.find('=');
        if (equals == std::string::npos) {
            continue;
        }
        const std::string key = lower_case(trimmed(line.substr(0, equals)));
        const std::string_view value = ini_value(std::string_view{line}.substr(equals + 1));
        if (value.empty()) {
            continue;
        }
        if (key == "timelimit") {
            set_time_limit(definition, value, "domjudge-problem.ini: timelimit");
        } else if (key == "name" && definition.title.empty()) {
            definition.title = value;
        } else if (key == "points" && value != "1") {
            context.draft.leave_out(say("{0} has no effect here.", "domjudge-problem.ini: points"));
        } else if (key == "externalid") {
            context.draft.id = id_from(value);
        } else if ((key == "special_run" || (key == "special_compare" && !is_default_comparison(context, value))) &&
                   !context.root.find("output_validators") && !context.root.find("output_validator")) {
            throw bad_input(
                "domjudge-problem.ini: {0} names `{1}`, a program of the DOMjudge server that is not in the package",
                key, value);
        } else if (key == "special_compare_args" && !context.metadata["validator_flags"]) {
            definition.checker_args = words_of(value);
            check_words(definition.checker_args, "domjudge-problem.ini: " + key);
        }
    }
}

}  // namespace

void read_domjudge_settings(Context& context) {
    if (const auto file = context.root.find(".timelimit"); file && !context.draft.definition.time_limit) {
        set_time_limit(context.draft.definition, file->text(limits::settings_size), file->where());
    }
    if (const auto file = context.root.find("domjudge-problem.ini")) {
        context.draft.format += " (DOMjudge)";
        read_ini(context, *file);
    }
}

}  // namespace gavel::problems::icpc
