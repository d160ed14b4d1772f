#include "judge/explain/errors/known_errors.hpp"

#include <vector>

#include "judge/explain/habits/places.hpp"
#include "judge/explain/text/scanning.hpp"

namespace gavel::explain {
namespace {

struct ErrorRule {
    std::string_view pattern;  // Its first group is the subject.
    Cause cause;
    std::string_view sentence;  // {0} is the line and {1} the subject.
};

// The first that matches counts.
const std::vector<ErrorRule>& error_rules() {
    using enum Cause;
    static const std::vector<ErrorRule> rules{
        // Python's values that were never meant to be ones.
        {R"(^(?:Type|Attribute)Error: .*\bNoneType\b)", wrong_type,
         translatable("Line {0} uses `None` as a value. That is what a function gives when it reaches no `return`, "
                      "and so do `sort()` and `append()`.")},
        {R"(^(?:Type|Attribute)Error: .*'(?:builtin_function_or_method|function|method)')", wrong_type,
         translatable("Line {0} uses a function as a value. To call it, write `(…)` after its name.")},

        // Names.
        {R"(undefined symbol: (main)$|no class has a method .* main\()", no_main,
         translatable("Your program has no function `main`, which is where it must start.")},
        {R"((?:undefined symbol: |^')(_?strrev)\b)", not_standard,
         translatable("Line {0}: `{1}` is not standard, and does not exist here. Swap the characters in a loop.")},
        {R"((?:undefined symbol: |^')(_?(?:i|l|ul)toa)\b)", not_standard,
         translatable("Line {0}: `{1}` is not standard, and does not exist here. Write the number into the text with "
                      "`sprintf`.")},
        {R"((?:undefined symbol: |^')(_?str(?:upr|lwr))\b)", not_standard,
         translatable(
             "Line {0}: `{1}` is not standard, and does not exist here. Use `toupper` or `tolower` in a loop.")},
        {R"((?:undefined symbol: |^')(_?str(?:icmp|cmpi))\b)", not_standard,
         translatable("Line {0}: `{1}` is not standard, and does not exist here. Use `strcasecmp`.")},
        {R"(undefined symbol: (\w+))", unknown_name,
         translatable("Line {0}: `{1}` is used, but defined nowhere. Check its spelling, or define it.")},
        {R"((?|^'(\w+)' (?:undeclared|was not declared|does not name a type)|^unknown type name '(\w+)')"
         R"(|^cannot find symbol: (?:class|variable) (\w+)|^package (\w+) does not exist))",
         unknown_name, translatable("Line {0}: `{1}` is not known here. Check its spelling, or declare it first.")},
        {R"(^NameError: (?:global )?name '(\w+)' is not defined)", unknown_name,
         translatable("Line {0}: `{1}` has no value yet. Check its spelling, give it a value first, or put quotes "
                      "around it if it is text.")},
        {R"((?|has no (?:attribute|member named) '(\w+)'(?<!__')|^'(\w+)' is not a member of)"
         R"(|^cannot find symbol: method (\w+)))",
         unknown_name,
         translatable("Line {0}: there is no `{1}` for what it is used on. Check its spelling, and the type of that.")},
        {R"(^([\w./+]+): No such file or directory)", missing_include,
         translatable("Line {0}: there is no header `{1}` here. Check its spelling.")},
        {R"(^ModuleNotFoundError: No module named '(\w+))", unknown_name,
         translatable("Line {0}: there is no module `{1}` here. Check its spelling, or do without it.")},
        {R"((?|^UnboundLocalError: .*variable '(\w+)'|^variable (\w+) might not have been initialized))", unknown_name,
         translatable("Line {0}: `{1}` can be used before this function gives it a value. Give it one first.")},

        // Text and numbers.
        {R"(^TypeError: (?:unsupported operand type\(s\) for \+=?: '(?:(?:int|float)' and 'str|str' and '(?:int|float))')"
         R"(|can only concatenate str \(not .(?:int|float).\)))",
         text_as_number,
         translatable("Line {0} adds text and a number. Turn the text into a number with `int()`, or the number into "
                      "text with `str()`.")},
        {R"(^TypeError: (?:(?:unsupported operand type|'[<>]=?' not supported).* '(?:(?:int|float)' and 'str|str' and '(?:int|float))')"
         R"(|unsupported operand type.*'str' and 'str'|can't multiply sequence by non-int of type 'str')"
         R"(|'str' object cannot be interpreted as an integer|must be real number, not str)"
         R"(|\w+ indices must be integers.*, not '?str))",
         text_as_number, translatable("Line {0} uses text as a number. Turn it into one with `int()` or `float()`.")},
        {R"(^TypeError: not all arguments converted during string formatting)", text_as_number,
         translatable("Line {0} uses `%` on text. For a remainder, turn the text into a number with `int()` first.")},
        {R"(^TypeError: sequence item \d+: expected str instance, (?:int|float) found)", text_as_number,
         translatable("Line {0}: `join` takes only text. Turn the numbers into text with `map(str, …)`.")},
        {R"(^incompatible types: [\w.]*String cannot be converted to (?:int|long|double|float)\b)", text_as_number,
         translatable(
             "Line {0} uses text as a number. Turn it into one with `Integer.parseInt` or `Double.parseDouble`.")},
        {R"(^incompatible types: (?:int|long|double|float|char) cannot be converted to [\w.]*String)", text_as_number,
         translatable("Line {0} needs text, and is given something else. Turn that into text with `String.valueOf`.")},
        {R"(^TypeError: (?:'float' object cannot be interpreted as an integer|\w+ indices must be integers.*, not '?float))",
         wrong_type,
         translatable(
             "Line {0} needs a whole number, and is given one with a point. Divide with `//`, or use `int()`.")},
        {R"(^incompatible types: possible lossy conversion from \w+ to (\w+))", wrong_type,
         translatable("Line {0}: the value may not fit in `{1}`. Use a wider type, or cast it with `({1})`.")},
        {R"(^invalid operands (?=.*%).*'(?:float|double)')", wrong_type,
         translatable("Line {0}: `%` takes only whole numbers. Use `int`, or `fmod` for numbers with decimals.")},
        {R"(^TypeError: '(\w+)' object is not callable)", wrong_type,
         translatable("Line {0} calls a value of type `{1}` like a function. Look for a missing `*`, for `()` in place "
                      "of `[]`, or for a variable that has a function's name.")},
        {R"(^TypeError: '(\w+)' object is not (?:subscriptable|iterable))", wrong_type,
         translatable("Line {0} uses a value of type `{1}` like a list. Check what the variable holds there.")},

        // Reading.
        {R"((?:^ValueError: (?:invalid literal for int|could not convert string)[^:]*: '|NumberFormatException: For input string: "))"
         R"(\s*(-?[\d.]+(?: +-?[\d.]+)+)(?:\s|\\n)*(?:['"]|$))",
         shared_line,
         translatable("Line {0} reads a whole line as one number, but several numbers share a line. Split the line, as "
                      "with `split()`.")},
        {R"((?:^ValueError: invalid literal for int[^:]*: '|NumberFormatException: For input string: ")(-?\d*\.\d+)['"])",
         not_a_number,
         translatable("Line {0} reads `{1}` as a whole number. Read it as a number with decimals instead.")},
        {R"((?:^ValueError: (?:invalid literal for int|could not convert string)[^:]*: '|NumberFormatException: For input string: ")(.+)['"]$)",
         not_a_number,
         translatable("Line {0} cannot turn `{1}` into a number of that type. Check what the input holds there.")},
        {R"(^ValueError: invalid literal for int[^:]*: ''$|NumberFormatException: (?:For input string: ""|empty String)$)",
         not_a_number, translatable("Line {0} turns empty text into a number. Check what the input holds there.")},
        {R"(InputMismatchException)", not_a_number,
         translatable("Line {0} reads a number, but what comes next in the input is none of that type: it may be a "
                      "word, have decimals or be too large.")},
        {R"(^ValueError: (?:too many|not enough) values to unpack \(expected (\d+))", shared_line,
         translatable("Line {0} expects {1} values, and gets another number of them. Check how many stand on that "
                      "line of the input, or in that list.")},
        {R"((?|^(?:FileNotFound|Permission|OS)Error: \[Errno \d+\] [^:]*: '(.+)'|FileNotFoundException: (.+) \(|NoSuchFileException: (.+)))",
         opens_file,
         translatable("Line {0} opens the file `{1}`, but this problem reads standard input and prints to standard "
                      "output. Read and print as usual, without files.")},
        {R"(ArithmeticException: / by zero)", division_by_zero, translatable("Line {0} divides by zero.")},
        {R"(^KeyError: (.+))", index_outside,
         translatable("Line {0} looks up the key `{1}`, which is not there. Check with `in` first.")},

        // Syntax.
        {R"(^IndentationError: expected an indented block)", indentation,
         translatable("Line {0}: an indented block is missing. Indent the lines that belong to the `:` before it.")},
        {R"(^IndentationError: unexpected indent)", indentation,
         translatable("Line {0} is indented too far. Line it up with the statement before it.")},
        {R"(^IndentationError: un(?:indent does not match|expected unindent))", indentation,
         translatable("Line {0} is indented like no block before it. Line it up with the block that it belongs to.")},
        {R"(^TabError)", indentation,
         translatable("Line {0} mixes tabs and spaces with the lines before it. Indent with spaces only.")},
        {R"(^SyntaxError: expected ':')", syntax,
         translatable("Line {0}: Python expects a `:` here, to end the start of the block.")},
        {R"(^SyntaxError: '(.)' was never closed)", unclosed_bracket,
         translatable("The `{1}` on line {0} is never closed. Add its closing bracket.")},
        {R"(^SyntaxError: (?|unmatched '(.)'|closing parenthesis '(.)' does not match))", unclosed_bracket,
         translatable("The `{1}` on line {0} has no opening bracket of its kind. Count the brackets.")},
        {R"(^SyntaxError: (?:unterminated string|EOL while scanning)|^missing terminating|^unclosed string literal)",
         syntax, translatable("Line {0} opens a text with a quote, and does not close it. Add the closing quote.")},
        {R"(^SyntaxError: .*Maybe you meant '==')", syntax,
         translatable("Line {0}: `=` cannot stand there. To compare, write `==`.")},
        {R"(^lvalue required as left operand of assignment)", syntax,
         translatable("Line {0}: only a variable can stand on the left of `=`. To compare, write `==`.")},
        {R"(^SyntaxError: invalid syntax)", syntax,
         translatable("Python cannot read line {0}. Look there for a misspelt keyword, or a missing or extra sign.")},
        {R"(^expected (?:declaration or statement|'\}') at end of input|^reached end of file while parsing)",
         unclosed_bracket, translatable("The program ends before all of its braces are closed. Add the missing ones.")},
        {R"(^no match for 'operator<<' \(operand types are 'std::(?:basic_)?istream)", syntax,
         translatable("Line {0}: `cin` reads with `>>`, and not with `<<`.")},
        {R"(^no match for 'operator>>' \(operand types are 'std::(?:basic_)?ostream)", syntax,
         translatable("Line {0}: `cout` prints with `<<`, and not with `>>`.")},
        {R"(^'else' without)", syntax,
         translatable("The `else` on line {0} belongs to no `if`. Look for a `;` straight after the condition, or for "
                      "missing braces around the statements between them.")},
        {R"(^missing return statement)", missing_return,
         translatable("Line {0}: the method can reach its end without `return`. Return a value on every path.")},
        {R"(^unreported exception (?:\w+\.)*(\w+))", syntax,
         translatable("Line {0} can throw `{1}`. Write `throws {1}` after the method's parameters.")},
        {R"(^non-static \w+ (\w+).* cannot be referenced from a static context)", syntax,
         translatable("Line {0} uses `{1}` without an object. Declare it `static`, or make an object first.")},
    };
    return rules;
}

}  // namespace

std::optional<KnownError> known_error(const Diagnosis& error) {
    const std::string report = replaced(replaced(error.report, "‘", "'"), "’", "'");
    for (const ErrorRule& rule : error_rules()) {
        const auto places = places_of(report, rule.pattern);
        if (!places.empty() && (error.line > 0 || !holds(rule.sentence, "{0}"))) {
            const std::string& subject = places.front().quote;
            return KnownError{error.reworded(rule.cause, say(rule.sentence, error.line, subject)), subject};
        }
    }
    return std::nullopt;
}

}  // namespace gavel::explain
