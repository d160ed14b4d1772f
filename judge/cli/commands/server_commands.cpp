// serve, worker and doctor.
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/json/array.hpp>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <future>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/cli/ownership.hpp"
#include "judge/pipeline/runner.hpp"
#include "judge/remote/connection.hpp"
#include "judge/remote/dispatcher.hpp"
#include "judge/remote/shortages.hpp"
#include "judge/remote/worker.hpp"
#include "judge/service/accounts/accounts.hpp"
#include "judge/service/accounts/sign_in.hpp"
#include "judge/service/change_watcher.hpp"
#include "judge/service/explain/idle_work.hpp"
#include "judge/service/judging/local_judges.hpp"
#include "judge/service/operations/backup.hpp"
#include "judge/service/operations/disks.hpp"
#include "judge/service/operations/health.hpp"
#include "judge/service/operations/jobs.hpp"
#include "support/disk.hpp"
#include "support/file_lock.hpp"
#include "support/log.hpp"

namespace gavel::cli {
namespace {

constexpr std::chrono::seconds shutdown_patience{2};

// A test or a compiler may run for many seconds more. Ending under it loses nothing: the next start requeues its
// submission, and the sandbox dies with this process.
void exit_soon(Exit status) {
    std::thread{[status] {
        std::this_thread::sleep_for(shutdown_patience);
        std::_Exit(static_cast<int>(status));
    }}.detach();
}

config::Nats& nats_argument(Invocation& call) {
    config::Nats& nats = call.settings().nats;
    nats.url = call.option("--nats").value_or(nats.url);
    return nats;
}

Exit serve(Invocation& call, const WebServer& serve_web) {
    if (const auto listen = call.option("--listen")) {
        call.settings().listen = config::parse_address(*listen);
    }
    nats_argument(call);
    require_access(call.settings().data);
    // Before the database is opened, which may upgrade it under the other server.
    const auto lock = service::lock_out_servers(call.settings());
    if (!lock) {
        throw bad_input("Another gavel server is using {}. Stop it, or give another --data.",
                        call.settings().data.string());
    }
    service::forget_troubles(call.settings());
    service::App& app = call.app();
    log::info("data directory {}", app.settings.data.string());
    if (const auto admin = service::create_first_admin(app, current_time())) {
        fmt::print("Admin user: {}\nAdmin password: {}\n", admin->name, admin->password);
        std::fflush(stdout);
    }

    const service::ChangeWatcher watcher{app};
    const service::DiskWatch disks{app};
    const service::LocalJudges judges{app};
    const service::IdleWork idle_work{app};
    const auto jobs = service::serve_jobs(app);
    const remote::Dispatcher dispatcher{app};
    const service::BackupSchedule backups{app};
    Exit status = Exit::success;
    try {
        serve_web(app);
    } catch (const std::exception& error) {
        print_note(fmt::format("gavel: {}", error.what()));
        status = Exit::refused;
    }
    exit_soon(status);
    return status;
}

std::string host_name() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

Exit worker(Invocation& call) {
    config::Nats& nats = nats_argument(call);
    nats.server_url = call.option("--server").value_or(nats.server_url);
    if (nats.url.empty() || call.settings().slots == 0) {
        throw bad_input("A worker needs --nats URL, such as nats://127.0.0.1:4222, and at least one slot.");
    }
    remote::WorkerOptions options{.name = call.option("--name").value_or(host_name())};
    if (const auto languages = call.option("--languages")) {
        boost::split(options.languages, *languages, boost::is_any_of(", "), boost::token_compress_on);
    }
    // Blocked before any thread starts, so that only the one that waits for them gets these.
    sigset_t signals;
    ::sigemptyset(&signals);
    ::sigaddset(&signals, SIGTERM);
    ::sigaddset(&signals, SIGINT);
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::promise<void> signalled;
    const std::future<void> stop = signalled.get_future();
    std::thread{[signals, signalled = std::move(signalled)]() mutable {
        int signal = 0;
        ::sigwait(&signals, &signal);
        signalled.set_value();
        exit_soon(Exit::success);
    }}.detach();
    remote::work(call.settings(), options, [&] { stop.wait(); });
    return Exit::success;
}

sandbox::Check check_nats(const config::Nats& nats) {
    try {
        const remote::Connection connection{nats};
        return {"nats", true, "connected to " + remote::printable_url(nats.url)};
    } catch (const remote::NatsError& error) {
        return {"nats", false, remote::cannot_use_nats(nats, error.what()).english()};
    }
}

sandbox::Check check_disk(std::string name, const std::filesystem::path& path, const std::optional<Message>& trouble) {
    return {std::move(name), !trouble,
            trouble ? trouble->english() : fmt::format("{} MiB free", free_space(path).in_mib())};
}

sandbox::Check check_sign_in(const config::SignIn& settings) {
    const auto trouble = service::provider_trouble(settings);
    return {"sign-in", !trouble,
            fmt::format("{}; register the redirect address {}", trouble.value_or(settings.issuer + " answers"),
                        service::redirect_address(settings))};
}

Exit doctor(Invocation& call) {
    const pipeline::Environment environment = service::environment_of(call.settings());
    pipeline::Pipeline slot{environment, {}};
    const auto full_cache = service::cache_disk_trouble(environment);
    const auto probes = call.flag("--all") ? pipeline::Probes::all : pipeline::Probes::quick;
    // Languages cannot be tried without room in the cache.
    auto checks = full_cache ? sandbox::diagnose(pipeline::sandbox_setup(environment)) : slot.diagnose(probes);
    checks.push_back(check_disk("cache disk", environment.cache, full_cache));
    checks.push_back(check_disk("data disk", call.settings().data, service::data_disk_trouble(call.settings())));
    if (call.flag("--warm-up") && std::ranges::all_of(checks, &sandbox::Check::ok)) {
        slot.warm_up();
    }
    if (const config::Nats& nats = nats_argument(call); !nats.url.empty()) {
        checks.push_back(check_nats(nats));
    }
    if (call.settings().sign_in.is_on()) {
        checks.push_back(check_sign_in(call.settings().sign_in));
    }
    if (const auto troubles = service::troubles_of_server(call.settings())) {
        checks.push_back({"server", troubles->empty(), troubles->empty() ? "running" : troubles->english()});
    }
    const bool ok = std::ranges::all_of(checks, &sandbox::Check::ok);
    boost::json::array items;
    std::vector<std::vector<std::string>> rows{{"CHECK", "RESULT", "DETAIL"}};
    for (const auto& check : checks) {
        items.push_back(boost::json::object{{"name", check.name}, {"ok", check.ok}, {"detail", check.detail}});
        rows.push_back({check.name, check.ok ? "ok" : "FAILED", check.detail});
    }
    call.json() ? print_json(boost::json::object{{"ok", ok}, {"checks", items}}) : print_table(rows);
    return ok ? Exit::success : Exit::failed;
}

}  // namespace

std::vector<Command> server_commands(const WebServer& serve_web) {
    using enum Parameter::Kind;
    const Parameter nats{"--nats", optional, "The NATS server that links a server and its workers", "URL"};
    return {
        {"serve",
         "Serve the web site and judge submissions",
         {{"--listen", optional, "Where to listen (default: 127.0.0.1:8080)", "HOST:PORT"}, slots_parameter, nats},
         "serve --listen 0.0.0.0:8080",
         [serve_web](Invocation& call) { return serve(call, serve_web); }},
        {"worker",
         "Judge the submissions of a server on another machine",
         {nats,
          slots_parameter,
          {"--languages", optional, "Take only these (default: all that work here)", "ID,ID"},
          {"--name", optional, "What the admin page calls it (default: the host name)", "NAME"},
          {"--server", optional, "Where to fetch tests (default: where the server says)", "URL"}},
         "worker --nats nats://judge.example.org:4222",
         worker},
        {"doctor",
         "Try the sandbox, each language, the disks and NATS, and say how to fix what fails",
         {nats,
          {"--all", flag, "Also try the languages whose compilers take seconds"},
          {"--warm-up", flag, "Also build all precompiled headers, as a server does once it sees C++"}},
         "doctor",
         doctor},
    };
}

}  // namespace gavel::cli
