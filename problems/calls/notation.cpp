#include "problems/calls/notation.hpp"

#include <algorithm>
#include <set>

#include "problems/calls/scanner.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::problems::calls {
namespace {

// The spellings of C++ and Java can mean nothing else, so they are pardoned.
std::optional<Value> constant_named(std::string_view word) {
    if (word == "None" || word == "null" || word == "nullptr") {
        return Value{};
    }
    if (word == "True" || word == "true" || word == "False" || word == "false") {
        return Value::of_boolean(lower_case(word) == "true");
    }
    return std::nullopt;
}

class NotationParser {
public:
    enum class Reading { tests, report };

    NotationParser(std::string_view text, Reading reading) : scanner_{text}, reading_{reading} {}

    [[nodiscard]] Scanner& scanner() { return scanner_; }

    // The next test, which ends at an empty line if those part tests. It has no lines at the end of the text.
    Test test(bool empty_lines_part) {
        Test made;
        stored_.clear();
        while (!scanner_.rest().empty()) {
            if (!scanner_.at_line_end()) {
                if (made.lines.size() == most_lines) {
                    throw scanner_.mistake(say("A test may have {0} lines.", most_lines));
                }
                if (made.lines.empty() && !is_plain_line(made.name, longest_test_name)) {
                    throw scanner_.mistake(
                        say("The comment above is the test's name, which may have {0} characters.", longest_test_name));
                }
                made.lines.push_back(line());
                scanner_.finish_line();
            } else if (const std::string_view comment = scanner_.finish_line(); !comment.empty()) {
                if (made.lines.empty()) {
                    add_words(comment.substr(std::min(comment.find_first_not_of("# \t"), comment.size())), made.name);
                }
            } else if (made.lines.empty()) {
                made.name.clear();
            } else if (empty_lines_part) {
                break;
            }
        }
        return made;
    }

    Value value() {
        using enum Value::Kind;
        if (scanner_.open('[')) {
            return Value::of_items(list, items(']'));
        }
        if (scanner_.open('(')) {
            return in_parentheses();
        }
        if (scanner_.open('{')) {
            return in_braces();
        }
        for (const auto literal : {&Scanner::number, &Scanner::text}) {
            if (auto found = (scanner_.*literal)()) {
                return std::move(*found);
            }
        }
        if (reading_ == Reading::report && scanner_.open('<')) {
            std::string type{scanner_.name()};
            return {object, std::move(type), items('>')};
        }
        return named(scanner_.name());
    }

private:
    static void add_words(std::string_view comment, std::string& name) {
        for (const std::string& word : words_of(comment)) {
            name += (name.empty() ? "" : " ") + word;
        }
    }

    Line line() {
        const std::string_view target = scanner_.name_and_equals();
        const Scanner at_start = scanner_;
        Line made;
        const std::string_view first = scanner_.name();
        if (!first.empty() && first != "set" && first != "float" && scanner_.open('(')) {
            made.name = first;
            read_arguments(made);
        } else if (!first.empty() && scanner_.accept('.')) {
            made.object = stored(first).scalar;
            made.name = scanner_.name();
            made.kind = scanner_.open('(') ? Line::Kind::method : Line::Kind::attribute;
            if (made.kind == Line::Kind::method) {
                read_arguments(made);
            }
        } else if (!target.empty() || stored_.contains(first)) {
            scanner_ = at_start;
            made.kind = Line::Kind::value;
            made.arguments.push_back(value());
        }
        std::ignore = scanner_.accept(';');
        if (!scanner_.at_line_end() || (made.name.empty() && made.kind != Line::Kind::value) ||
            constant_named(target)) {
            throw scanner_.unexpected(say("A line is one call, such as area(2, 3), t = Tank(10) or t.fill(5)."));
        }
        if (!target.empty()) {
            made.target = *stored_.insert(target).first;
        }
        return made;
    }

    void read_arguments(Line& line) {
        each_until(')', [&] {
            if (const std::string_view keyword = scanner_.name_and_equals(); !keyword.empty()) {
                line.keywords.emplace_back(keyword);
            } else if (!line.keywords.empty()) {
                throw scanner_.unexpected(say("Arguments with a name must come last."));
            }
            line.arguments.push_back(value());
        });
    }

    template <typename Read>
    void each_until(char bracket, const Read& read) {
        while (!scanner_.close(bracket)) {
            read();
            if (scanner_.peek() != bracket) {
                scanner_.expect(',');
            }
        }
    }

    std::vector<Value> items(char bracket) {
        std::vector<Value> read;
        each_until(bracket, [&] { read.push_back(value()); });
        return read;
    }

    Value in_parentheses() {
        Value tuple = Value::of_items(Value::Kind::tuple, {});
        bool has_comma = false;
        each_until(')', [&] {
            tuple.items.push_back(value());
            has_comma = scanner_.peek() == ',';
        });
        return tuple.items.size() == 1 && !has_comma ? std::move(tuple.items.front()) : std::move(tuple);
    }

    Value in_braces() {
        Value made = Value::of_items(Value::Kind::map, {});
        each_until('}', [&] {
            Value key = value();
            if (made.items.empty() && scanner_.peek() != ':') {
                made.kind = Value::Kind::set;
            }
            if (made.kind == Value::Kind::set) {
                made.items.push_back(std::move(key));
                return;
            }
            scanner_.expect(':');
            Value& pair = made.items.emplace_back(Value::of_items(Value::Kind::tuple, {}));
            pair.items.push_back(std::move(key));
            pair.items.push_back(value());
        });
        return made;
    }

    Value named(std::string_view word) {
        if (word.empty()) {
            throw scanner_.unexpected(say("A value is missing, such as 12, 'text' or [1, 2]."));
        }
        if (auto constant = constant_named(word)) {
            return std::move(*constant);
        }
        if (scanner_.open('(')) {
            return converted(word, items(')'));
        }
        const bool is_real = (word == "inf" || word == "nan") && !stored_.contains(word);
        return is_real ? Value{Value::Kind::real, std::string{word}, {}} : stored(word);
    }

    // Python has no literals for the empty set and the numbers that are not finite.
    Value converted(std::string_view function, const std::vector<Value>& arguments) {
        if (function == "set" && arguments.empty()) {
            return Value::of_items(Value::Kind::set, {});
        }
        if (function == "float" && arguments.size() == 1) {
            if (const auto number = parse_number<double>(arguments.front().scalar)) {
                return Value::of_real(*number);
            }
        }
        throw scanner_.mistake(say(
            "A call cannot be an argument. Write its value, or give it a line of its own: x = {0}(...).", function));
    }

    Value stored(std::string_view name) {
        if (!stored_.contains(name)) {
            throw scanner_.mistake(
                say("No earlier line of this test gives {0} a value. Text needs quotes, and an empty line ends a test.",
                    cut_to(name, longest_test_name)));
        }
        return {Value::Kind::name, std::string{name}, {}};
    }

    Scanner scanner_;
    Reading reading_;
    std::set<std::string_view> stored_;
};

std::string decoded_calls(std::string_view file) {
    if (file.size() > largest_file) {
        throw bad_input("A file of calls may have {0} MB.", largest_file >> 20);
    }
    auto text = to_utf8(file);
    if (!text) {
        throw bad_input("The calls are not UTF-8 text. Save them as UTF-8.");
    }
    return std::move(*text);
}

}  // namespace

std::vector<Test> parse_tests(std::string_view file) {
    const std::string text = decoded_calls(file);
    NotationParser parser{text, NotationParser::Reading::tests};
    std::vector<Test> tests;
    for (Test test = parser.test(true); !test.lines.empty(); test = parser.test(true)) {
        if (tests.size() == most_tests) {
            throw bad_input("A file of calls may have {0} tests.", most_tests);
        }
        tests.push_back(std::move(test));
    }
    return tests;
}

Test parse_test(std::string_view text) {
    const std::string decoded = decoded_calls(text);
    Test test = NotationParser{decoded, NotationParser::Reading::tests}.test(false);
    if (test.lines.empty()) {
        throw bad_input("Write at least one call, such as area(2, 3).");
    }
    return test;
}

Value take_value(std::string_view& text) {
    NotationParser parser{text, NotationParser::Reading::report};
    Value value = parser.value();
    text = parser.scanner().rest();
    return value;
}

Value parse_value(std::string_view text) {
    Value value = take_value(text);
    if (!trimmed(text).empty()) {
        throw bad_input("Something follows the value.");
    }
    return value;
}

std::string written(const Line& line) {
    std::string out = line.target.empty() ? "" : line.target + " = ";
    if (line.kind == Line::Kind::value) {
        return out + written(line.arguments.at(0));
    }
    out += (line.object.empty() ? "" : line.object + ".") + line.name;
    if (line.kind == Line::Kind::attribute) {
        return out;
    }
    out += '(';
    const std::size_t positional = line.arguments.size() - line.keywords.size();
    for (std::size_t i = 0; i < line.arguments.size(); ++i) {
        out += i == 0 ? "" : ", ";
        out += i < positional ? "" : line.keywords[i - positional] + "=";
        out += written(line.arguments[i]);
    }
    return out + ')';
}

std::string written(std::span<const Line> lines) {
    std::string out;
    for (const Line& line : lines) {
        out += written(line) + '\n';
    }
    return out;
}

std::string written(std::span<const Test> tests) {
    std::string out;
    for (const Test& test : tests) {
        out += out.empty() ? "" : "\n";
        out += test.name.empty() ? "" : "# " + test.name + '\n';
        out += written(test.lines);
    }
    return out;
}

}  // namespace gavel::problems::calls
