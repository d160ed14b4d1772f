#include "problems/formats/coderunner/reader.hpp"

#include <boost/json/parse.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "problems/code_tests.hpp"
#include "problems/draft.hpp"
#include "problems/formats/coderunner/twig.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"
#include "problems/xml.hpp"

namespace gavel::problems::coderunner {
namespace {

struct QuestionType {
    std::string_view name;
    std::string_view language;  // Its ICPC code. Empty: any.
    std::string_view extension;
    CodeTests tests;
};

// What the templates of CodeRunner's built-in types do.
constexpr std::array question_types{
    QuestionType{"python3", "python3", ".py", CodeTests::after_submission},
    QuestionType{"python3_w_input", "python3", ".py", CodeTests::echoing_input},
    QuestionType{"c_function", "c", ".c", CodeTests::after_submission},
    QuestionType{"c_program", "c", ".c", CodeTests::none},
    QuestionType{"cpp_function", "cpp", ".cpp", CodeTests::after_submission},
    QuestionType{"cpp_program", "cpp", ".cpp", CodeTests::none},
    QuestionType{"java_class", "java", ".java", CodeTests::after_submission},
    QuestionType{"java_method", "java", ".java", CodeTests::in_one_class},
    QuestionType{"java_program", "java", ".java", CodeTests::none},
    QuestionType{"multilanguage", "", "", CodeTests::none},
};

constexpr double usual_seconds = 3;

// Moodle writes some values bare, and others inside <text>.
const std::string& text_in(const Element& element) {
    return element["text"] ? element["text"].text : element.text;
}

std::string_view setting_in(const Element& question, std::string_view name) {
    return trimmed(text_in(question[name]));
}

const QuestionType& type_of(const Element& question) {
    if (question.attribute("type") != "coderunner") {
        throw bad_input("it is a question of the kind {0:.40}, not one for CodeRunner", question.attribute("type"));
    }
    if (!setting_in(question, "template").empty()) {
        throw bad_input("it has its own template");
    }
    const std::string_view name = setting_in(question, "coderunnertype");
    const auto* type = std::ranges::find(question_types, name, &QuestionType::name);
    if (type == question_types.end()) {
        throw bad_input("its type, {0:.60}, is none of CodeRunner's built-in types for Python, C, C++ and Java", name);
    }
    return *type;
}

std::vector<std::string> comparison_of(const Element& question) {
    const std::string_view grader = setting_in(question, "grader");
    if (grader.empty() || grader == "EqualityGrader") {
        return {"case_sensitive", "line_by_line"};
    }
    if (grader == "NearEqualityGrader") {
        return {};
    }
    throw bad_input("it is graded by {0:.60}, which gavel does not have", grader);
}

// Empty for a question whose texts stand as they are written.
std::optional<boost::json::object> variables_of(const Element& question) {
    if (setting_in(question, "twigall") != "1") {
        return std::nullopt;
    }
    const std::string_view written = setting_in(question, "templateparams");
    boost::json::error_code error;
    const auto parsed = boost::json::parse(written.empty() ? "{}" : render_twig(written, {}), error);
    if (!parsed.is_object()) {
        throw bad_input("its template parameters are not JSON");
    }
    boost::json::object variables = parsed.get_object();
    variables["QUESTION"].emplace_object()["parameters"] = parsed;
    return variables;
}

// CodeRunner ends the last line of an input for the program.
std::string with_last_line_end(const std::string& text) {
    return text.empty() || text.ends_with('\n') ? text : text + '\n';
}

class QuestionReader {
public:
    QuestionReader(const Entry& file, const Element& question)
        : question_{question},
          type_{type_of(question)},
          variables_{variables_of(question)},
          // Twig leaves a name as it is, although authors use its braces there.
          title_{replaced(replaced(setting_in(question, "name"), "{{", ""), "}}", "")},
          // Unrelated quizzes share names such as "sqr", and an import replaces the problem that has its id.
          draft_{file.workspace(), without_extension(file.name()) + "-" + title_, "CodeRunner"} {}

    Package read() && {
        draft_.test_encoding.clear();  // The XML names its own, and is decoded already.
        read_settings();
        read_statement();
        read_tests();
        read_code();
        if (variables_) {
            draft_.leave_out(say("The question is randomised. Every student gets the same variant of it."));
        }
        return std::move(draft_).finish();
    }

private:
    [[nodiscard]] std::string field(const Element& parent, std::string_view name) const {
        const std::string& text = text_in(parent[name]);
        return variables_ ? render_twig(text, *variables_) : text;
    }

    void read_settings() {
        Definition& definition = draft_.definition;
        definition.title = title_;
        definition.checker_args = comparison_of(question_);
        const double seconds = number_in(setting_in(question_, "cputimelimitsecs")).value_or(0);
        definition.time_limit = time_limit_of(seconds > 0 ? seconds : usual_seconds, "<cputimelimitsecs>");
        if (const double memory = number_in(setting_in(question_, "memlimitmb")).value_or(0); memory > 0) {
            definition.memory_limit = size_limit_of(memory, "<memlimitmb>");
        }
        if (!type_.language.empty()) {
            definition.languages = {std::string{type_.language}};
        }
        for (const Element* tag : question_["tags"].all("tag")) {
            definition.tags.push_back(text_in(*tag));
        }
    }

    Folder files_in(const Element& parent) {
        Folder files;
        for (const Element* file : parent.all("file")) {
            const std::string name = file->attribute("name");
            const auto bytes = from_base64(Entry{*draft_.workspace, file->file, name}.bytes(limits::text_size));
            if (!bytes || !is_plain_line(name, limits::value_length) || name.starts_with('.') ||
                name.find_first_of("/\\") != std::string::npos) {
                throw bad_input("its file \"{0:.60}\" is damaged, or has a name that cannot be used", name);
            }
            files[name] = draft_.add_bytes(name, *bytes);
        }
        return files;
    }

    void read_statement() {
        Definition& definition = draft_.definition;
        definition.statement_files = files_in(question_["questiontext"]);
        if (const std::string text = replaced(field(question_, "questiontext"), "@@PLUGINFILE@@/", "");
            !trimmed(text).empty()) {
            const bool html = question_["questiontext"].attribute("format") == "html";
            definition.statements.push_back({.language = language_of(text),
                                             .format = html ? StatementFormat::html : StatementFormat::markdown,
                                             .file = draft_.add_bytes("statement", text)});
        }
        if (const std::string text = field(question_, "generalfeedback"); !trimmed(text).empty()) {
            definition.editorial = draft_.add_bytes("editorial.md", text);
        }
    }

    // Only the C++ template runs a test's extra field.
    [[nodiscard]] std::string code_of(const Element& test) const {
        const std::string extra = type_.language == "cpp" ? field(test, "extra") : "";
        return (trimmed(extra).empty() ? "" : extra + ";\n") + field(test, "testcode");
    }

    void read_tests() {
        Definition& definition = draft_.definition;
        auto cases = question_["testcases"].all("testcase");
        std::erase_if(cases, [](const Element* test) { return test->attribute("testtype") == "1"; });  // For Precheck.
        // Python has one type for functions and for whole programs.
        const bool whole_program = type_.name == "python3" && std::ranges::all_of(cases, [&](const Element* test) {
                                       return trimmed(code_of(*test)).empty();
                                   });
        definition.code_tests = whole_program ? CodeTests::none : type_.tests;
        definition.data_files = files_in(question_["testcases"]);

        const bool by_marks = setting_in(question_, "allornothing") == "0";
        const auto mark_of = [](const Element* test) {
            return std::max(0.0, number_in(test->attribute("mark")).value_or(1));
        };
        double all_marks = 0;
        for (const Element* test : cases) {
            all_marks += mark_of(test);
        }
        bool hides_rest = false;
        for (std::size_t number = 1; const Element* test : cases) {
            const std::string name = padded(number++, cases.size());
            const std::string input = with_last_line_end(field(*test, "stdin"));
            PackageTest stored{{.name = "secret/" + name, .checker_args = definition.checker_args},
                               draft_.workspace->stage(
                                   definition.code_tests == CodeTests::none ? input : written({code_of(*test), input})),
                               draft_.workspace->stage(with_last_line_end(field(*test, "expected")))};
            const bool example = test->attribute("useasexample") == "1";
            if (example) {
                draft_.tests.push_back(stored);
                draft_.tests.back().info.name = "sample/" + name;
                draft_.tests.back().info.sample = true;
            }
            const std::string_view display = setting_in(*test, "display");
            stored.info.full_feedback = !hides_rest && (display == "SHOW" || display == "HIDE_IF_SUCCEED");
            hides_rest = hides_rest || (by_marks && test->attribute("hiderestiffail") == "1");
            // A sample earns nothing here, so an example that has a mark is a hidden test too.
            if (by_marks && all_marks > 0) {
                stored.info.group = name;
                definition.groups.push_back({.name = name, .max_score = 100 * mark_of(test) / all_marks});
            }
            if (!example || !stored.info.group.empty()) {
                draft_.tests.push_back(std::move(stored));
            }
        }
    }

    // A question for any language does not say which its answer is in.
    [[nodiscard]] static std::string_view extension_for(std::string_view answer) {
        const auto has = [&](std::string_view words) { return answer.find(words) != std::string_view::npos; };
        return has("static void main")         ? ".java"
               : !has("#include")              ? ".py"
               : has("std") && !has("stdio.h") ? ".cpp"
                                               : ".c";
    }

    void read_code() {
        Definition& definition = draft_.definition;
        if (const std::string starter = field(question_, "answerpreload");
            !trimmed(starter).empty() && !type_.language.empty()) {
            definition.starters[std::string{type_.language}] =
                draft_.add_bytes(fmt::format("starter{}", type_.extension), starter);
        }
        const std::string answer = field(question_, "answer");
        if (trimmed(answer).empty()) {
            return;
        }
        const std::string name =
            fmt::format("answer{}", type_.language.empty() ? extension_for(answer) : type_.extension);
        const Program program{.name = name, .files = {{name, draft_.add_bytes(name, answer)}}};
        definition.solutions.push_back({program, "accepted"});
        if (definition.code_tests == CodeTests::none) {
            definition.solver = program;
        }
    }

    const Element& question_;
    const QuestionType& type_;
    std::optional<boost::json::object> variables_;
    std::string title_;
    Draft draft_;
};

}  // namespace

bool recognise(const Entry& file) {
    return starts_as(file, "<quiz");
}

void read(const Entry& file, const ProblemSink& sink) {
    read_items(file, {"file"}, sink,
               {.is_item =
                    [](const Element& element) {
                        return element.name == "question" && element.attribute("type") != "category" &&
                               element.attribute("type") != "description";
                    },
                .title_of = [](const Element& question) { return text_in(question["name"]); },
                .read = [&](const Element& question) { return QuestionReader{file, question}.read(); }});
}

std::size_t count(const Entry& file) {
    return std::max<std::size_t>(1, occurrences(file, "</coderunnertype>"));
}

}  // namespace gavel::problems::coderunner
