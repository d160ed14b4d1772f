#include "judge/service/submissions/result_json.hpp"

#include <boost/describe/enum_to_string.hpp>
#include <boost/json/array.hpp>
#include <boost/json/value.hpp>

#include <algorithm>

#include "support/json_line.hpp"

namespace gavel::service {
namespace {

namespace json = boost::json;

void add_unless_empty(json::object& object, std::string_view key, std::string_view text) {
    if (!text.empty()) {
        object[key] = text;
    }
}

void add_fault(json::object& object, Fault fault) {
    if (fault != Fault::none) {
        object["fault"] = boost::describe::enum_to_string(fault, "");
    }
}

json::object test_json(const TestResult& test, bool with_usage) {
    json::object object{{"name", test.name}, {"verdict", code_of(test.verdict)}};
    if (with_usage) {
        object["time_ms"] = test.time.count();
        object["memory_kib"] = test.memory.in_kib();
    }
    add_fault(object, test.fault);
    add_unless_empty(object, "detail", test.detail.english());
    add_unless_empty(object, "hint", test.hint);
    add_unless_empty(object, "input", test.input);
    add_unless_empty(object, "expected", test.answer);
    return object;
}

json::object result_json(const Result& result, bool hidden_usage) {
    json::array tests;
    for (const TestResult& test : result.tests) {
        tests.push_back(test_json(test, hidden_usage || test.sample));
    }
    json::array groups;
    for (const GroupScore& group : result.groups) {
        groups.push_back(json::object{
            {"name", group.name}, {"score", json_number(group.score)}, {"max_score", json_number(group.max_score)}});
    }
    json::object object{{"verdict", code_of(result.verdict)},
                        {"score", json_number(result.score)},
                        {"language", result.language},
                        {"time_ms", result.time.count()},
                        {"memory_kib", result.memory.in_kib()},
                        {"compile_log", result.compile_log.english()},
                        {"explanation", nullptr}};
    object["tests"] = std::move(tests);
    object["groups"] = std::move(groups);
    add_unless_empty(object, "error", result.error.english());
    return object;
}

}  // namespace

json::object result_json(const Result& result) {
    return result_json(result, true);
}

json::object run_json(const RunResult& run) {
    json::object object{{"verdict", code_of(run.verdict)},
                        {"language", run.language},
                        {"compile_log", run.compile_log.english()},
                        {"stdout", run.output},
                        {"stderr", run.errors},
                        {"exit_code", run.exit_code},
                        {"signal", run.signal},
                        {"time_ms", run.time.count()},
                        {"wall_ms", run.wall_time.count()},
                        {"memory_kib", run.memory.in_kib()}};
    add_fault(object, run.fault);
    add_unless_empty(object, "detail", run.detail.english());
    return object;
}

json::object submission_json(const SubmissionView& view) {
    json::object object{{"id", number(view.submission.id)},
                        {"status", name_of(view.submission.status)},
                        {"problem", view.submission.problem}};
    if (view.submission.status == Status::judging) {
        const auto& tests = view.result.tests;
        json::object progress{{"done", tests.size()}, {"total", view.total_tests}};
        const auto failed =
            std::ranges::find_if(tests, [](const auto& test) { return test.verdict != Verdict::accepted; });
        if (failed != tests.end()) {
            progress["first_failure"] = test_json(*failed, view.rights.hidden_tests || failed->sample);
        }
        object["progress"] = std::move(progress);
    }
    if (view.submission.status == Status::done) {
        const json::object result = result_json(view.result, view.rights.hidden_tests);
        object.insert(result.begin(), result.end());
        if (!view.submission.verdict) {
            for (const auto* withheld : {"verdict", "score", "time_ms", "memory_kib"}) {
                object.erase(withheld);
            }
        }
        if (!view.rights.source) {
            object.erase("compile_log");
        }
    }
    return object;
}

}  // namespace gavel::service
