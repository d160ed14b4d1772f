// submit: a student's command, which needs no data directory, only a server.
#include <boost/algorithm/string/trim.hpp>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/results.hpp"
#include "judge/cli/source_files.hpp"
#include "judge/remote/api_client.hpp"
#include "judge/service/accounts/secrets.hpp"

namespace gavel::cli {
namespace {

std::string option_or_variable(const Invocation& call, std::string_view option, const char* variable,
                               std::string_view hint) {
    const char* set = std::getenv(variable);
    auto value = boost::trim_copy(call.option(option).value_or(set != nullptr ? set : ""));
    if (value.empty()) {
        throw bad_input("Give {} or set {}: {}.", option, variable, hint);
    }
    return value;
}

// One line on stderr that says how far things are. A terminal gets it rewritten in place.
class StatusLine {
public:
    ~StatusLine() { show(""); }

    void show(const std::string& text) {
        if (std::exchange(shown_, text) == text) {
            return;
        }
        if (::isatty(STDERR_FILENO) != 0) {
            fmt::print(stderr, "\r\x1b[K{}", text);
        } else if (!text.empty()) {
            print_note(text);
        }
    }

private:
    std::string shown_;
};

// Asks until `still_waiting` has nothing to say. A server that is restarted meanwhile has lost nothing.
boost::json::object watch(remote::ApiClient& server, const std::string& path,
                          const std::function<std::string(const boost::json::object&)>& still_waiting) {
    using namespace std::chrono_literals;
    constexpr auto patience = 60s;
    StatusLine status;
    auto last_answer = std::chrono::steady_clock::now();
    for (auto pause = 50ms;; pause = std::min(pause + 10ms, 1000ms)) {
        try {
            auto reply = server.get(path);
            const std::string waiting = still_waiting(reply);
            if (waiting.empty()) {
                return reply;
            }
            status.show(waiting);
            last_answer = std::chrono::steady_clock::now();
        } catch (const remote::ServerUnreachable&) {
            if (std::chrono::steady_clock::now() - last_answer > patience) {
                throw;
            }
            status.show("Waiting for the server");
        }
        std::this_thread::sleep_for(pause);
    }
}

std::string awaited_verdict(const boost::json::object& submission) {
    if (const auto* progress = submission.if_contains("progress")) {
        std::string line = fmt::format("Judging: {} of {} tests done", progress->at("done").as_int64(),
                                       progress->at("total").as_int64());
        if (const auto* failure = progress->as_object().if_contains("first_failure")) {
            line += fmt::format(", {} on test {}", failure->at("verdict").as_string().c_str(),
                                failure->at("name").as_string().c_str());
        }
        return line;
    }
    return submission.at("status") == "done" ? "" : "In the queue";
}

std::string awaited_explanation(const boost::json::object& submission) {
    return submission.at("explanation_status") == "pending" ? "Looking for the cause" : "";
}

boost::json::object draft_of(Invocation& call, const SourceFiles& files) {
    const auto first = (std::filesystem::absolute(call.text("FILE")) / "").lexically_normal().parent_path();
    boost::json::array listed;
    for (const auto& [name, bytes] : files) {
        listed.push_back(boost::json::object{{"name", name}, {"source", bytes}});
    }
    boost::json::object draft{{"problem", call.option("--problem").value_or(first.stem().string())}};
    draft["files"] = std::move(listed);
    for (const std::string name : {"language", "contest"}) {
        if (const auto value = call.option("--" + name)) {
            draft[name] = *value;
        }
    }
    return draft;
}

Exit submit_file(Invocation& call) {
    std::ignore = std::signal(SIGPIPE, SIG_IGN);  // A server may refuse a request before it has read it all.
    const auto url = option_or_variable(call, "--server", "GAVEL_SERVER", "the judge's address");
    const auto token = option_or_variable(call, "--token", "GAVEL_TOKEN", "make one on the judge's Account page");
    remote::ApiClient server{url, call.option("--ca-file").value_or(""), token};

    const SourceFiles files = files_argument(call, "submit");
    const auto draft = draft_of(call, files);
    auto reply = server.post("/api/v1/submissions", draft, service::random_token());
    const auto id = reply.at("id").as_int64();
    print_note(fmt::format("Submission {} is saved.", id));
    if (call.flag("--no-wait")) {
        call.json() ? print_json(reply) : fmt::print("{}\n", id);
        return Exit::success;
    }

    const auto path = fmt::format("/api/v1/submissions/{}", id);
    reply = watch(server, path, awaited_verdict);
    if (!reply.contains("verdict")) {
        print_note("It is judged, but its verdict is withheld until the end.");
        if (call.json()) {
            print_json(reply);
        }
        return Exit::success;
    }
    const Exit status = exit_for(verdict_from(reply.at("verdict").as_string()).value());
    if (!call.json()) {
        print_result(reply);
        std::fflush(stdout);
    }
    if (call.flag("--explain") && status == Exit::failed) {
        reply = watch(server, path, awaited_explanation);
        if (reply.at("explanation_status") == "off") {
            print_note("Explanations of this problem are off: it is in a contest, or the coach has turned them off.");
        } else if (!call.json()) {
            print_explanation(reply.at("explanation"), {.bytes = files.begin()->second, .others = files});
        }
    }
    if (call.json()) {
        print_json(reply);
    }
    return status;
}

}  // namespace

std::vector<Command> submit_commands() {
    using enum Parameter::Kind;
    return {{"submit",
             "Send a program or outputs to a server, and wait for the verdict",
             {files_parameter,
              {"--problem", optional, "Its id, or its label in the contest (default: the first FILE's name)", "ID"},
              {"--contest", optional, "The contest, to use a label or to upsolve", "ID"},
              language_parameter,
              {"--server", optional, "The judge's address (default: GAVEL_SERVER)", "URL"},
              {"--token", optional, "Your API token (default: GAVEL_TOKEN, which other users cannot see)", "TOKEN"},
              {"--ca-file", optional, "The authority of the server's certificate, if the system lacks it", "FILE"},
              {"--explain", flag, "After a failure, wait for its explanation"},
              {"--no-wait", flag, "Print the submission's number and stop"}},
             "submit A.cpp --contest week1 --server https://judge.example.org",
             submit_file}};
}

}  // namespace gavel::cli
