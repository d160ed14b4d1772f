#include "web/pages/call_table.hpp"

#include <set>

#include "judge/pipeline/check/call_comparison.hpp"
#include "problems/calls/notation.hpp"
#include "problems/calls/report.hpp"
#include "support/strings.hpp"
#include "web/pages/sentence.hpp"

namespace gavel::web {
namespace {

namespace calls = problems::calls;

// A None that only says "nothing" is left out, and so is an object that has nothing to show.
bool is_worth_showing(const calls::Line& line, const calls::Outcome& outcome) {
    if (outcome.returned.kind == calls::Value::Kind::none) {
        return line.kind != calls::Line::Kind::method && line.target.empty() && outcome.printed.empty() &&
               outcome.changed.empty();
    }
    return outcome.returned.kind != calls::Value::Kind::object || !outcome.returned.items.empty();
}

Data call_row(const Context& ctx, const calls::Interface& interface, const calls::Line& line,
              const calls::Outcome& outcome, const std::set<std::string>& stored) {
    using enum calls::Outcome::Ending;
    List remarks;
    const auto remark = [&](const Message& sentence) {
        remarks.push_back(Data{{"html", sentence_html(ctx, sentence)}});
    };
    if (outcome.ending == throws) {
        remark(say("throws `{0}`", outcome.name));
    } else if (outcome.ending == lacks && stored.contains(outcome.name)) {
        remark(say("(not run: there is no {0})", outcome.name));
    } else if (outcome.ending != returns) {
        const pipeline::CallDifference difference{.aspect = pipeline::CallDifference::Aspect::signature,
                                                  .found = outcome};
        remark(pipeline::CallComparison{interface, {}}.sentence(difference, line));
    }
    for (const auto& [number, value] : outcome.changed) {
        remark(say("argument {0} becomes `{1}`", number, written(value)));
    }
    return {{"call", written(line)},
            {"value", outcome.ending == returns && is_worth_showing(line, outcome) ? written(outcome.returned) : ""},
            {"remarks", remarks},
            {"printed", outcome.printed}};
}

}  // namespace

Excerpt shown_output(const Context& ctx, const Task& task, const Excerpt& output) {
    if (!task.definition.calls) {
        return output;
    }
    using enum calls::Outcome::Ending;
    Excerpt shown{"", output.cut};
    for (const std::string_view line : lines_of(output.text)) {
        const calls::Outcome outcome = calls::parse_outcome(line).value_or(calls::Outcome{});
        shown.text += outcome.ending == lacks ? ctx.message(say("(not run: there is no {0})", outcome.name))
                      : outcome.ending == refuses
                          ? ctx.message(say("(not run: your {0} cannot be called like this)", outcome.name))
                          : std::string{line};
        shown.text += '\n';
    }
    return shown;
}

boost::json::value call_table(const Context& ctx, const calls::Interface& interface, const Excerpt& input,
                              const Excerpt& report) {
    const auto test =
        input.cut || report.cut ? std::nullopt : unless_refused([&] { return calls::parse_test(input.text); });
    if (!test) {
        return nullptr;
    }
    const std::vector<calls::Outcome> outcomes = calls::parse_report(report.text);
    List rows;
    std::set<std::string> stored;
    for (std::size_t i = 0; i < std::min(test->lines.size(), outcomes.size()); ++i) {
        rows.push_back(call_row(ctx, interface, test->lines[i], outcomes[i], stored));
        stored.insert(test->lines[i].target);
    }
    if (outcomes.size() < test->lines.size()) {
        const Data remark{{"html", sentence_html(ctx, say("never returns"))}};
        rows.push_back(Data{{"call", written(test->lines[outcomes.size()])},
                            {"value", ""},
                            {"remarks", List{remark}},
                            {"printed", ""}});
    }
    return Data{{"rows", rows}};
}

}  // namespace gavel::web
