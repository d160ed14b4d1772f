#include "problems/formats/coderunner/twig.hpp"

#include <boost/json/serialize.hpp>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <utility>

#include "problems/limits.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"

namespace gavel::problems::coderunner {
namespace {

using Value = boost::json::value;

class Renderer {
public:
    Renderer(std::string_view text, boost::json::object variables) : rest_{text}, variables_{std::move(variables)} {}

    std::string render() {
        std::string output;
        while (!rest_.empty()) {
            tag_ = rest_;
            if (rest_.starts_with("{{")) {
                rest_.remove_prefix(2);
                output += text_of(sum());
                expect("}}");
            } else if (rest_.starts_with("{%")) {
                rest_.remove_prefix(2);
                assign();
            } else if (rest_.starts_with("{#")) {
                take_until(rest_, "#}");
            } else {
                output += rest_.front();
                rest_.remove_prefix(1);
            }
        }
        return output;
    }

private:
    static constexpr int deepest = 16;

    [[noreturn]] void refuse_tag() const {
        throw bad_input("it is randomised with Twig that gavel does not read: {0:.60}",
                        tag_.substr(0, tag_.find('\n')));
    }

    bool accept(std::string_view sign) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        const bool found = rest_.starts_with(sign);
        rest_.remove_prefix(found ? sign.size() : 0);
        return found;
    }

    void expect(std::string_view sign) {
        if (!accept(sign)) {
            refuse_tag();
        }
    }

    std::string_view word() {
        accept("");
        const auto* end = std::ranges::find_if(rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; });
        const std::string_view found{rest_.begin(), end};
        rest_.remove_prefix(found.size());
        return found;
    }

    // Twig drops the line end that follows a statement.
    void assign() {
        if (word() != "set") {
            refuse_tag();
        }
        const std::string_view name = word();
        expect("=");
        Value value = sum();
        variables_[name] = std::move(value);
        expect("%}");
        rest_.remove_prefix(rest_.starts_with('\n') ? 1 : 0);
    }

    [[nodiscard]] std::string text_of(const Value& value) const {
        if (value.is_structured()) {
            refuse_tag();
        }
        return value.is_string() ? std::string{value.get_string()} : boost::json::serialize(value);
    }

    // Small enough that no sum or product of two overflows.
    [[nodiscard]] std::int64_t whole(const Value& value) const {
        if (!value.is_int64() || !std::in_range<std::int32_t>(value.get_int64())) {
            refuse_tag();
        }
        return value.get_int64();
    }

    Value sum() {
        if (++depth_ > deepest) {
            refuse_tag();
        }
        Value left = product();
        for (bool adds = false; (adds = accept("+")) || accept("-");) {
            const auto first = whole(left);
            left = first + (whole(product()) * (adds ? 1 : -1));
        }
        --depth_;
        return left;
    }

    Value product() {
        Value left = selection();
        while (accept("*")) {
            const auto first = whole(left);
            left = first * whole(selection());
        }
        return left;
    }

    Value selection() {
        Value value = primary();
        for (bool dotted = false; (dotted = accept(".")) || accept("[");) {
            const Value key = dotted ? Value(word()) : sum();
            expect(dotted ? "" : "]");
            const Value* found = value.is_object()  ? value.get_object().if_contains(text_of(key))
                                 : value.is_array() ? value.get_array().if_contains(whole(key))
                                                    : nullptr;
            value = copy_of(found);
        }
        return value;
    }

    // Copies are the only way in which a short text can ask for much memory or deep nesting.
    Value copy_of(const Value* value) {
        if (value == nullptr) {
            refuse_tag();
        }
        copied_ += boost::json::serialize(*value).size();
        if (copied_ > limits::settings_size.bytes) {
            refuse_tag();
        }
        return *value;
    }

    Value primary() {
        for (const std::string_view quote : {"\"", "'"}) {
            if (accept(quote)) {
                return Value(take_until(rest_, quote));
            }
        }
        if (accept("(")) {
            Value inner = sum();
            expect(")");
            return inner;
        }
        if (accept("[")) {
            return items("]");
        }
        if (accept("{")) {
            return members();
        }
        const int sign = accept("-") ? -1 : 1;
        const std::string_view name = word();
        if (const auto number = parse_number<std::int32_t>(name)) {
            return sign * *number;
        }
        const Value value =
            name == "random" && accept("(") ? middle_of(items(")")) : copy_of(variables_.if_contains(name));
        return sign < 0 ? Value(-whole(value)) : value;
    }

    boost::json::array items(std::string_view end) {
        boost::json::array values;
        while (!accept(end)) {
            values.push_back(sum());
            accept(",");
        }
        return values;
    }

    boost::json::object members() {
        boost::json::object values;
        while (!accept("}")) {
            const std::string_view bare = word();
            const std::string key = bare.empty() ? text_of(sum()) : std::string{bare};
            expect(":");
            values[key] = sum();
            accept(",");
        }
        return values;
    }

    // Of a list, of the numbers from 0 to one that is given, or of those between two.
    Value middle_of(const boost::json::array& arguments) {
        if (arguments.size() == 1 && arguments[0].is_array()) {
            const auto& choices = arguments[0].get_array();
            return copy_of(choices.if_contains(choices.size() / 2));
        }
        if (arguments.empty() || arguments.size() > 2) {
            refuse_tag();
        }
        return (whole(arguments[0]) + (arguments.size() == 2 ? whole(arguments[1]) : 0)) / 2;
    }

    std::string_view rest_;
    std::string_view tag_;  // From the start of the one that is being read.
    boost::json::object variables_;
    int depth_ = 0;
    std::size_t copied_ = 0;
};

}  // namespace

std::string render_twig(std::string_view text, boost::json::object variables) {
    return Renderer{text, std::move(variables)}.render();
}

}  // namespace gavel::problems::coderunner
