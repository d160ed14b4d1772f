#include "judge/pipeline/calls/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "config/built_in.hpp"
#include "judge/model/language_profile.hpp"
#include "judge/model/main_file.hpp"
#include "judge/model/sent_files.hpp"
#include "judge/pipeline/calls/dispatch.hpp"
#include "judge/pipeline/calls/signatures.hpp"
#include "problems/calls/notation.hpp"
#include "problems/calls/report.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::pipeline {
namespace {

namespace calls = problems::calls;

Signatures signatures_in(std::string_view source, std::string_view icpc_code) {
    return icpc_code == "python3" ? signatures_in_python(source) : signatures_in_c_like(source, icpc_code);
}

// The text of a file after that of the headers which it includes.
std::string with_own_headers(const Sources& sources, const std::string& name, std::set<std::string>& seen) {
    std::string text;
    const std::string& own = sources.files.at(name);
    seen.insert(name);
    const std::vector<std::string> included = quoted_includes(own);
    for (const auto& [other, bytes] : sources.files) {
        if (!seen.contains(other) && std::ranges::count(included, base_name(other)) > 0) {
            text += with_own_headers(sources, other, seen);
        }
    }
    return fmt::format("{}{}\n", text, without_byte_order_mark(own));
}

std::string text_seen_by(const Sources& sources, const std::string& name) {
    std::set<std::string> seen;
    return with_own_headers(sources, name, seen);
}

// The one that declares most of what the solution has. Her main file may only try the others out.
std::string file_to_drive(const Sources& sources, const calls::Interface& interface, const config::Language& language) {
    std::string best;
    std::ptrdiff_t most = -1;
    for (const std::string& name : compiled_files(sources, language)) {
        const Signatures own = signatures_in(text_seen_by(sources, name), interface.language);
        const auto count = std::ranges::count_if(interface.signatures, [&](const calls::Signature& wanted) {
            return std::ranges::count(own, wanted.name, &calls::Signature::name) > 0;
        });
        if (count > most) {
            most = count;
            best = name;
        }
    }
    return best;
}

void add_python_driver(Sources& sources, const calls::Interface& interface, const config::Language& language) {
    calls::Value names{.kind = calls::Value::Kind::list};
    for (const calls::Signature& signature : interface.signatures) {
        names.items.push_back(calls::Value::of_text(signature.name));
    }
    const calls::Value file = calls::Value::of_text(file_to_drive(sources, interface, language));
    sources.entry_point = "gavel_calls.py";
    sources.files[sources.entry_point] =
        fmt::format("{}\n\nrun({}, {})\n", config::built_in_files().at("programs/calls/gavel_calls.py"), written(file),
                    written(names));
}

void add_java_driver(Sources& sources) {
    sources.entry_point = "GavelCalls.java";
    sources.files[sources.entry_point] = config::built_in_files().at("programs/calls/GavelCalls.java");
}

void add_c_driver(Sources& sources, const calls::Interface& interface, const config::Language& language) {
    const std::string file = file_to_drive(sources, interface, language);
    sources.files[file] += c_driver_for(interface, text_seen_by(sources, file));
    sources.link_flags = {"-Wl,--wrap=main"};
}

Build compile_c_with_driver(Compiler& compiler, const calls::Interface& interface, Sources sources,
                            const config::Language& language, const BuildOptions& options) {
    if (language.standard.ends_with("++98")) {
        return {Verdict::compile_error, language.id, "",
                say("Functions can be tested from C++11 on. Choose a newer C++.\n")};
    }
    Sources driven = sources;
    add_c_driver(driven, interface, language);
    Build build = compiler.compile(driven, options);
    if (build.executable || build.log.find(c_driver_name) == std::string::npos) {
        return build;
    }
    // A mistake such as a missing brace runs on into the driver. By itself, the program shows it on its own line.
    sources.link_flags = {"-Wl,--wrap=main,--defsym=__wrap_main=0"};
    if (Build alone = compiler.compile(sources, options); !alone.executable) {
        return alone;
    }
    build.notes =
        say("\nYour code compiles by itself, but the tests cannot call it. Declare its functions just as "
            "the statement does.\n");
    return build;
}

bool hides_contents(const calls::Value& value) {
    return (value.kind == calls::Value::Kind::object && value.items.empty()) ||
           std::ranges::any_of(value.items, hides_contents);
}

std::optional<Message> fault_in_outcome(const calls::Interface& interface, const calls::Line& line,
                                        const calls::Outcome& outcome) {
    using enum calls::Outcome::Ending;
    constexpr std::size_t longest_quote = 200;
    const std::string call{cut_to(written(line), longest_quote)};
    const auto known = std::ranges::find(interface.signatures, outcome.name, &calls::Signature::name);
    const bool is_known = known != interface.signatures.end();
    if ((outcome.ending == lacks || outcome.ending == refuses) && is_known && !can_be_driven(*known, interface)) {
        return say("tests cannot pass or show one of the types in `{0}`", known->declaration);
    }
    if (outcome.ending == lacks) {
        return say("the solution has no `{0}` for `{1}`", outcome.name, call);
    }
    if (outcome.ending == refuses) {
        return say("the arguments of `{0}` do not fit `{1}`", call, is_known ? known->declaration : outcome.name);
    }
    // Any object would pass for it. That is no loss where a constructor is tried, or a method returns its own object.
    const bool is_one_object = outcome.returned.kind == calls::Value::Kind::object;
    const bool may_hide =
        !line.target.empty() ||
        (is_one_object && (line.kind != calls::Line::Kind::call || outcome.returned.scalar == line.name));
    if (!may_hide && hides_contents(outcome.returned)) {
        return say(
            "`{0}` returns an object, which cannot be compared. Store it, as in `x = {0}`, and test its methods "
            "or attributes",
            call);
    }
    return std::nullopt;
}

}  // namespace

calls::Interface interface_of(const Sources& solution, const config::Language& language) {
    const std::string& code = language.icpc_code;
    if (code != "python3" && code != "java" && !profile_of(code).is_c_or_cpp) {
        throw bad_input("Tests can call functions in Python, C, C++ and Java, but the solution is in {0}.",
                        language.name);
    }
    calls::Interface interface{.language = code};
    for (const auto& [name, bytes] : solution.files) {
        std::ranges::move(signatures_in(bytes, code), std::back_inserter(interface.signatures));
    }
    return interface;
}

Build compile_with_driver(Compiler& compiler, const calls::Interface& interface, Sources sources,
                          const config::Language& language, const BuildOptions& options) {
    if (language.icpc_code != interface.language || compiled_files(sources, language).empty()) {
        return {Verdict::compile_error, language.id, "",
                say("This problem takes only these languages: {0}.\n", interface.language)};
    }
    sources.language = language.id;
    if (profile_of(language.icpc_code).is_c_or_cpp) {
        return compile_c_with_driver(compiler, interface, std::move(sources), language, options);
    }
    if (interface.language == "java") {
        add_java_driver(sources);
    } else {
        add_python_driver(sources, interface, language);
    }
    return compiler.compile(sources, options);
}

std::string driver_input(const calls::Interface& interface, std::string_view typed) {
    const calls::Test test = calls::parse_test(typed);
    for (const calls::Line& line : test.lines) {
        if (!line.keywords.empty() && interface.language != "python3") {
            throw bad_input("Only Python takes arguments by name. Leave out \"{0}=\".", line.keywords.front());
        }
    }
    return written(test.lines);
}

std::optional<Message> fault_in_answer(const calls::Interface& interface, std::string_view input,
                                       std::string_view report) {
    const std::vector<calls::Outcome> outcomes = calls::parse_report(report);
    const calls::Test test = calls::parse_test(input);
    for (std::size_t i = 0; i < test.lines.size(); ++i) {
        if (i == outcomes.size()) {
            return say("the solution ends the program in line {0} of the test", i + 1);
        }
        if (auto fault = fault_in_outcome(interface, test.lines[i], outcomes[i])) {
            return fault;
        }
    }
    return std::nullopt;
}

}  // namespace gavel::pipeline
