#include "judge/pipeline/calls/dispatch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "config/built_in.hpp"
#include "judge/pipeline/calls/signatures.hpp"
#include "problems/calls/types.hpp"

namespace gavel::pipeline {
namespace {

namespace calls = problems::calls;
using calls::Role, calls::Signature, calls::Type, calls::type_of;
using Kind = Type::Kind;

constexpr std::size_t most_parameters = 32;  // The driver's slots.

bool has_class(const Signatures& signatures, std::string_view name) {
    return !name.empty() && std::ranges::count(signatures, name, &Signature::owner) > 0;
}

// Of an object, or of what a pointer leads to. Empty for any other type.
std::string class_of(const Type& type) {
    const Type& inner = type.kind == Kind::pointer ? type.parts.front() : type;
    return inner.kind == Kind::other && inner.parts.empty() ? inner.name : "";
}

// As gavel_store() takes it. Empty for what C cannot pass.
std::string layout_of(const Type& type) {
    switch (type.kind) {
        case Kind::boolean:
            return "b1";
        case Kind::character:
            return "c1";
        case Kind::integer:
        case Kind::real:
            return fmt::format("{}{}", type.kind == Kind::real ? 'f' : type.is_unsigned ? 'u' : 'i', type.bits / 8);
        case Kind::text:
            return type.name == "char*" ? "t" : "";
        case Kind::pointer: {
            const Type& part = type.parts.front();
            if (part.kind == Kind::other || part.kind == Kind::nothing) {
                return "opointer";
            }
            const std::string inner = part.name == "long double" ? "" : layout_of(part);
            return inner.empty() ? "" : "*" + inner;
        }
        default:
            return "";
    }
}

// Whether library_types.hpp can read and show it.
bool is_library_value(const Type& type) {
    const bool needs_parts = type.kind >= Kind::list;
    return type.kind != Kind::other && type.kind != Kind::nothing && type.kind != Kind::pointer &&
           type.name != "char*" && needs_parts != type.parts.empty() &&
           std::ranges::all_of(type.parts, is_library_value);
}

// In C++, a pointer to a class is no mere handle.
bool is_c_value(const Type& type, bool is_cpp) {
    const std::string layout = layout_of(type);
    return !layout.empty() && !(is_cpp && layout.ends_with("opointer"));
}

std::string parameter_marks(const Signature& signature, std::size_t count) {
    std::string marks;
    for (std::size_t i = 0; i < count; ++i) {
        marks += is_length(signature, i) ? 'n' : 'a';
    }
    return marks;
}

std::string c_result_shown(const Type& result, const std::string& call) {
    const std::string layout = layout_of(result);
    switch (layout.empty() ? ' ' : layout.front()) {
        case 'b':
            return fmt::format("gavel_show_truth({})", call);
        case 'c':
            return fmt::format("gavel_show_letter({})", call);
        case 'i':
            return fmt::format("gavel_show_whole({})", call);
        case 'u':
            return fmt::format("gavel_show_unsigned({})", call);
        case 'f':
            return fmt::format("gavel_show_real({}, {:d})", call, layout == "f4");
        case 't':
            return fmt::format("gavel_show_string({})", call);
        case 'o':
            return fmt::format("gavel_show_object({}, \"pointer\")", call);
        default:
            return fmt::format("{}, gavel_show_nothing()", call);
    }
}

// C cannot try a call and go without, so it is made as the program's own declaration asks.
std::string c_case(const Signature& wanted, const calls::Interface& interface, const Signatures& own) {
    const auto found = std::ranges::find(own, wanted.name, &Signature::name);
    if (found == own.end()) {
        return "";
    }
    const std::string name = fmt::format(R"(gavel_is("", "{}"))", wanted.name);
    if (!can_be_driven(*found, interface)) {
        return name + ";\n";
    }
    std::string passing;
    std::vector<std::string> arguments;
    for (const calls::Parameter& parameter : found->parameters) {
        const Type type = type_of(parameter.type);
        const bool is_pointer = type.kind == Kind::pointer || type.kind == Kind::text;
        passing += fmt::format(R"( && gavel_hand_over({}, "{}"))", arguments.size(), layout_of(type));
        arguments.push_back(fmt::format("gavel_line.slots[{}].{}", arguments.size(),
                                        is_pointer                ? "pointer"
                                        : type.kind == Kind::real ? "real"
                                                                  : "whole"));
    }
    const std::string call = fmt::format("{}({})", wanted.name, fmt::join(arguments, ", "));
    return fmt::format("if ({} && gavel_takes(\"{}\"){}) return {}, gavel_returned();\n", name,
                       parameter_marks(*found, arguments.size()), passing,
                       c_result_shown(type_of(found->result), call));
}

bool takes_reals(const Signature& signature) {
    return std::ranges::any_of(signature.parameters, [](const calls::Parameter& parameter) {
        return parameter.type.find("double") != std::string::npos || parameter.type.find("float") != std::string::npos;
    });
}

class CppDispatch {
public:
    CppDispatch(const calls::Interface& interface, std::string_view source)
        : own_{signatures_in_c_like(source, "cpp")} {
        std::set<std::string_view> words;
        for (const Token& token : tokens_of(source, Syntax::c_like)) {
            words.insert(token.text);
        }
        // A whole number fits a double too, so such overloads come last.
        Signatures wanted = interface.signatures;
        std::ranges::stable_sort(wanted, {}, takes_reals);
        for (const Signature& signature : wanted) {
            if (words.contains(signature.name) && can_be_driven(signature, interface)) {
                add_cases(signature);
            }
        }
    }

    std::set<std::string> includes;
    std::string callers;
    std::string cases;

private:
    // Empty if it names a class that the program lacks.
    [[nodiscard]] std::string expression_for(const Signature& signature) const {
        const bool is_function = signature.role == Role::function;
        const std::string result =
            signature.role == Role::constructor ? signature.owner : class_of(type_of(signature.result));
        const bool is_object = !result.empty() && result != "auto";
        const auto is_lacking = [&](const calls::Parameter& parameter) {
            const std::string name = class_of(type_of(parameter.type));
            return !name.empty() && !has_class(own_, name);
        };
        if ((is_object && !has_class(own_, result)) || std::ranges::any_of(signature.parameters, is_lacking) ||
            (!is_function && !has_class(own_, signature.owner))) {
            return "";
        }
        const std::string receiver = signature.role == Role::constructor ? ""
                                     : !is_function                      ? "gavel_driver::self<gavel_class>()."
                                     : !has_class(own_, signature.owner) ? ""
                                     : signature.owner == "Solution"     ? "gavel_driver::one<gavel_class>()."
                                                                         : "gavel_class::";
        const std::string call = signature.role == Role::constructor ? "::new (gavel_unset()) gavel_class(gavel_a...)"
                                 : signature.role == Role::attribute ? receiver + signature.name
                                                                     : receiver + signature.name + "(gavel_a...)";
        return is_object ? fmt::format(R"(gavel_driver::kept<{0}>({1}, "{0}"))", result, call) : call;
    }

    // With the library's names in full, and their headers noted.
    std::string qualified(const std::string& type) {
        std::string text;
        for (const Token& token : tokens_of(type, Syntax::c_like)) {
            const std::string word{token.text};
            const Kind kind = token.kind == Token::Kind::word ? type_of(word).kind : Kind::other;
            if (kind >= Kind::text) {
                includes.insert(word == "pair" ? "utility" : word);
            } else if (word.ends_with("_t")) {
                includes.insert({"stddef.h", "stdint.h"});
            }
            text += (kind >= Kind::text ? "std::" : "") + word + " ";
        }
        return text;
    }

    void add_cases(const Signature& signature) {
        const bool is_member = signature.role == Role::method || signature.role == Role::attribute;
        const std::string name =
            fmt::format(R"(gavel_is("{}", "{}"))", is_member ? signature.owner : "", signature.name);
        const std::string expression = expression_for(signature);
        if (expression.empty()) {
            cases += name + ";\n";
            return;
        }
        const std::string caller = fmt::format("gavel_caller_{}", caller_count_++);
        callers += fmt::format("GAVEL_CALLER({}, {}, {})\n", caller,
                               has_class(own_, signature.owner) ? signature.owner : "void", expression);
        for (std::size_t count = signature.parameters.size();; --count) {
            const std::string takes = signature.role == Role::attribute
                                          ? "!gavel_line.arguments"
                                          : fmt::format("gavel_takes(\"{}\")", parameter_marks(signature, count));
            cases += fmt::format("if ({} && {}) {{ {} }}\n", name, takes, call_of(signature, count, caller));
            if (count == 0 || !signature.parameters[count - 1].has_default) {
                break;
            }
        }
    }

    std::string call_of(const Signature& signature, std::size_t count, const std::string& caller) {
        std::string variables, passing, arguments, comparing;
        for (std::size_t i = 0; i < count; ++i) {
            const std::string& spelling = signature.parameters[i].type;
            const Type type = type_of(spelling);
            const std::string object = class_of(type);
            variables += fmt::format("{} gavel_a{}{{}}; ", object.empty() ? qualified(spelling) : object + "*", i);
            arguments += fmt::format(", {}gavel_a{}", type.kind == Kind::other ? "*" : "", i);
            if (is_library_value(type)) {
                passing += fmt::format("gavel_driver::pass({0}, gavel_a{0}) && ", i);
                comparing += fmt::format("gavel_driver::compare({0}, gavel_a{0}), ", i);
            } else {
                passing += fmt::format(R"(gavel_driver::pass({0}, gavel_a{0}, "{1}") && )", i,
                                       object.empty() ? layout_of(type) : "o" + object);
            }
        }
        return fmt::format("{}if ({}gavel_driver::call(gavel_driver::any(), {}(){})) return {}1;", variables, passing,
                           caller, arguments, comparing);
    }

    Signatures own_;
    int caller_count_ = 0;
};

std::string_view driver_part(std::string_view name) {
    return config::built_in_files().at(fmt::format("programs/calls/{}", name));
}

}  // namespace

bool can_be_driven(const Signature& signature, const calls::Interface& interface) {
    const bool is_cpp = interface.language == "cpp";
    const auto can_be_passed = [&](const std::string& spelling) {
        const Type type = type_of(spelling);
        return is_c_value(type, is_cpp) ||
               (is_cpp && (is_library_value(type) || has_class(interface.signatures, class_of(type))));
    };
    const Type result = type_of(signature.result);
    // An array that is returned has no length.
    const bool can_be_shown = signature.role == Role::constructor || result.kind == Kind::nothing ||
                              (is_cpp && signature.result == "auto") ||
                              (can_be_passed(signature.result) && !layout_of(result).starts_with('*'));
    return (!is_cpp && interface.language != "c") ||
           (can_be_shown && signature.parameters.size() <= most_parameters &&
            std::ranges::all_of(signature.parameters, can_be_passed, &calls::Parameter::type));
}

std::string c_driver_for(const calls::Interface& interface, std::string_view source) {
    // The empty line ends one that a backslash would continue.
    std::string text = fmt::format("\n\n#line 1 \"{}\"\n", c_driver_name);
    for (const Macro& macro : macros_in(source)) {
        text += fmt::format("#undef {}\n", macro.name);
    }
    const std::string shared =
        fmt::format("{}{}{}", driver_part("values.h"), driver_part("arguments.h"), driver_part("lines.h"));
    std::string cases;
    if (interface.language == "cpp") {
        const CppDispatch dispatch{interface, source};
        for (const std::string& header : dispatch.includes) {
            text += fmt::format("#include <{}>\n", header);
        }
        text += fmt::format("{}{}{}", shared, driver_part("library_types.hpp"), dispatch.callers);
        cases = dispatch.cases;
    } else {
        text += shared;
        const Signatures own = signatures_in_c_like(source, "c");
        for (const Signature& signature : interface.signatures) {
            cases += c_case(signature, interface, own);
        }
    }
    return fmt::format("{}static int gavel_dispatch(void) {{\n{}return 0;\n}}\n", text, cases);
}

}  // namespace gavel::pipeline
