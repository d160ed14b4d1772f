#include "judge/cli/results.hpp"

#include "judge/cli/output.hpp"
#include "support/marks.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::cli {
namespace {

// Empty for a member that the viewer may not see.
std::string member_text(const boost::json::object& object, std::string_view name, std::string_view unit = "") {
    const auto* value = object.if_contains(name);
    if (value == nullptr) {
        return "";
    }
    return value->is_string()   ? std::string{value->get_string()}
           : value->is_double() ? fmt::format("{:g}{}", value->get_double(), unit)
                                : fmt::format("{}{}", value->to_number<std::int64_t>(), unit);
}

std::string printable(std::string_view text) {
    return one_line(replaced(valid_utf8(text), "\t", "    "));
}

void print_block(std::string_view heading, std::string_view text) {
    fmt::print("{}:\n", heading);
    for (const std::string_view line : lines_of(text)) {
        fmt::print("    {}\n", printable(line));
    }
}

// With ^ under the characters that differ.
void print_marked(std::string_view heading, const boost::json::object& explanation, const std::string& name) {
    const auto* given = explanation.if_contains(name + "_marks");
    const auto marks = given != nullptr ? boost::json::value_to<std::vector<Span>>(*given) : std::vector<Span>{};
    fmt::print("{}:\n", heading);
    for (const MarkedLine& line : marked_lines_of(member_text(explanation, name), marks)) {
        std::string text;
        std::string carets;
        for (const MarkedLine::Part& part : line.parts) {
            text += printable(part.text);
            carets.append(terminal_width(printable(part.text)), part.marked ? '^' : ' ');
        }
        fmt::print("    {}\n", text);
        if (const std::size_t last = carets.rfind('^'); last != std::string::npos) {
            fmt::print("    {}\n", carets.substr(0, last + 1));
        }
    }
}

}  // namespace

void print_result(const boost::json::object& result) {
    if (const auto log = member_text(result, "compile_log"); !log.empty()) {
        print_note(log);
    }
    std::vector<std::vector<std::string>> rows{{"TEST", "VERDICT", "TIME", "MEMORY", ""}};
    for (const auto& item : result.at("tests").as_array()) {
        const auto& test = item.as_object();
        auto detail = member_text(test, "detail");
        if (detail.empty()) {
            detail = member_text(test, "fault");
            std::ranges::replace(detail, '_', ' ');
        }
        rows.push_back({member_text(test, "name"), member_text(test, "verdict"), member_text(test, "time_ms", " ms"),
                        member_text(test, "memory_kib", " KiB"), detail});
    }
    if (rows.size() > 1) {
        print_table(rows);
    }
    for (const auto& item : result.at("groups").as_array()) {
        const auto& group = item.as_object();
        fmt::print("Group {}: {} of {}\n", member_text(group, "name"), member_text(group, "score"),
                   member_text(group, "max_score"));
    }
    if (result.contains("error")) {
        print_note("Judge error: " + member_text(result, "error"));
    }
    fmt::print("{} (score {}, {}, {}, {})\n", member_text(result, "verdict"), member_text(result, "score"),
               member_text(result, "language"), member_text(result, "time_ms", " ms"),
               member_text(result, "memory_kib", " KiB"));
}

void print_explanation(const boost::json::value& explanation, const Source& source) {
    if (explanation.is_null()) {
        fmt::print("There is no explanation.\n");
        return;
    }
    const auto& found = explanation.as_object();
    fmt::print("{}{}\n", one_line(valid_utf8(member_text(found, "message"))),
               found.at("from_hidden_test").as_bool() ? " (From a hidden test.)" : "");
    if (const auto* line = found.if_contains("line")) {
        const auto number = line->to_number<std::size_t>();
        const std::string file = member_text(found, "file");
        print_block(fmt::format("Line {}{}{}", number, file.empty() ? "" : " of ", file),
                    lines_of(source.file(file)).at(number - 1));
    }
    if (found.contains("dialogue")) {
        print_block("Dialogue (< the judge, > the program)", member_text(found, "dialogue"));
    }
    if (found.contains("expected")) {
        constexpr std::size_t longest_printed_input = 2000;
        if (const std::string input = member_text(found, "input");
            found.contains("input") && input.size() <= longest_printed_input) {
            print_block("Input", input);
        } else {
            fmt::print("The input has {} bytes. {}\n", member_text(found, "input_bytes"),
                       found.contains("input") ? "--json prints it." : "The submission's page offers it as a file.");
        }
        print_marked("Expected", found, "expected");
        print_marked("Output", found, "output");
        if (const auto* validated = found.if_contains("validated"); validated != nullptr && !validated->as_bool()) {
            fmt::print("This input was modelled on the tests; no validator has checked it.\n");
        }
    }
}

Exit exit_for(Verdict verdict) {
    return verdict == Verdict::accepted      ? Exit::success
           : verdict == Verdict::judge_error ? Exit::refused
                                             : Exit::failed;
}

}  // namespace gavel::cli
