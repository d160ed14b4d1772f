#include "judge/remote/worker.hpp"

#include <fmt/format.h>

#include "judge/model/json.hpp"
#include "judge/pipeline/cache.hpp"
#include "judge/remote/content_client.hpp"
#include "judge/remote/uplink.hpp"
#include "judge/service/accounts/secrets.hpp"
#include "judge/service/judging/header_building.hpp"
#include "judge/service/judging/judging.hpp"
#include "judge/service/operations/disks.hpp"
#include "support/disk.hpp"
#include "support/log.hpp"

namespace gavel::remote {
namespace {

constexpr std::chrono::seconds recheck_period{2};
constexpr std::size_t most_kept_tasks = 32;
constexpr std::string_view full_cache_disk = translatable("The disk of its cache is full.");

struct Workplace {
    const config::Settings& settings;
    const pipeline::Environment& environment;
    Uplink& uplink;

    // What keeps this machine from judging anything; empty when nothing does.
    [[nodiscard]] std::optional<Message> fault() const {
        try {
            ContentClient{uplink.server_url(), settings.nats.server_ca_file, "none"}.probe();
            if (service::is_cache_disk_full(environment)) {
                return say(full_cache_disk);
            }
            return service::sandbox_fault(environment);
        } catch (const std::exception& error) {
            return as_message(error.what());
        }
    }
};

class WorkerSlot {
public:
    explicit WorkerSlot(const Workplace& place)
        : place_{place},
          slot_{1, place.environment, [this](const Hash& hash, const ChunkSink& sink) { server_->fetch(hash, sink); }} {
    }

    void run(const std::stop_token& stop, bool builds_first_header) {
        const std::jthread preparing{[&] {
            if (builds_first_header) {
                service::in_spare_time(slot_, stop, &pipeline::Pipeline::build_first_header);
            }
            service::build_headers_as_needed(stop, slot_);
        }};
        while (!stop.stop_requested()) {
            try {
                if (const auto job = place_.uplink.take_job(stop)) {
                    if (place_.uplink.report(*job, News::taken, "", stop)) {
                        carry_out(*job, stop);
                    }
                    place_.uplink.finish_with(*job);
                }
            } catch (const std::exception& error) {
                log::error("unreadable job: {}", error.what());
            }
        }
    }

private:
    void carry_out(const Delivery& job, const std::stop_token& stop) {
        try {
            const Result result = judge(job, stop);
            const bool counted = place_.uplink.report(job, News::result, encode(result), stop);
            log::info("judged submission={} verdict={}{}", job.order.submission, code_of(result.verdict),
                      counted ? "" : ", which the server no longer waits for");
        } catch (const pipeline::GaveWay& pause) {
            place_.uplink.report(job, News::gave_way, encode(pause.progress), stop);
        } catch (const std::exception& error) {
            log::warning("not judged submission={}: {}", job.order.submission, error.what());
            const auto excuse = stop.stop_requested() ? as_message("It is stopping.") : excuse_for(error);
            // A job that was withdrawn fails for that reason alone, which is no trouble.
            if (place_.uplink.report(job, excuse ? News::returned : News::failed, error.what(), stop) && excuse) {
                place_.uplink.set_trouble(*excuse);
            }
        }
    }

    // A failure counts against the submission only when this machine is sound.
    std::optional<Message> excuse_for(const std::exception& error) const {
        if (dynamic_cast<const ServerUnreachable*>(&error) != nullptr ||
            dynamic_cast<const pipeline::CacheDeleted*>(&error) != nullptr) {
            return as_message(error.what());
        }
        return is_disk_full(error) ? say(full_cache_disk) : place_.fault();
    }

    Result judge(const Delivery& job, const std::stop_token& stop) {
        const Order& order = job.order;
        server_.emplace(place_.uplink.server_url(), place_.settings.nats.server_ca_file, order.ticket);
        if (!tasks_.contains(order.task)) {
            if (tasks_.size() >= most_kept_tasks) {
                tasks_.clear();
            }
            tasks_.emplace(order.task, decode<Task>(server_->fetch(order.task)));
        }
        const auto on_test = [&](const TestResult& test) {
            if (stop.stop_requested()) {
                throw std::runtime_error{"the worker is stopping"};
            }
            place_.uplink.report_if_possible(job, News::test, encode(test));
        };
        const pipeline::Options options{
            .coverage = order.coverage,
            .on_test = on_test,
            .earlier = order.progress ? decode<JudgingProgress>(server_->fetch(*order.progress)) : JudgingProgress{},
            .should_give_way = [&](const SlotUse& use) { return place_.uplink.should_give_way(job, use); }};
        return slot_.borrow()->judge(tasks_.at(order.task), decode<Source>(server_->fetch(order.source)), options);
    }

    const Workplace& place_;
    std::optional<ContentClient> server_;
    std::map<Hash, Task> tasks_;
    service::SlotPool slot_;  // Of one, which jobs and header building take in turn.
};

// Offering a broken compiler would turn right programs into compile errors, so each language is tried first.
std::set<std::string> working_languages(pipeline::Environment environment, const std::vector<std::string>& wanted) {
    std::set<std::string> ids = service::installed_ids(environment.languages);
    for (const std::string& id : wanted) {
        if (!ids.contains(id)) {
            throw std::runtime_error{fmt::format("{} is not installed here. These are: {}.", id, fmt::join(ids, ", "))};
        }
    }
    if (!wanted.empty()) {
        ids = {wanted.begin(), wanted.end()};
    }
    for (config::Language& language : environment.languages) {
        if (!ids.contains(language.id)) {
            language.probe.clear();
        }
    }
    for (const auto& check : pipeline::Pipeline{environment, {}}.diagnose(pipeline::Probes::all)) {
        if (!check.ok &&
            std::erase_if(ids, [&](const std::string& id) { return check.name == "language " + id; }) > 0) {
            log::warning("{} is left out: {}", check.name, check.detail);
        }
    }
    if (ids.empty()) {
        throw std::runtime_error{"No language works here. See 'gavel doctor'."};
    }
    return ids;
}

void watch_for_recovery(const std::stop_token& stop, const Workplace& place) {
    while (!stop.stop_requested()) {
        const auto mark = place.uplink.changes.mark();
        if ((place.uplink.in_trouble() || service::is_cache_disk_full(place.environment)) &&
            !place.uplink.server_url().empty()) {
            place.uplink.set_trouble(place.fault().value_or(Message{}));
            pause_for(recheck_period, stop);
        } else {
            place.uplink.changes.wait(mark, stop, recheck_period);
        }
    }
}

}  // namespace

void work(const config::Settings& settings, const WorkerOptions& options, const std::function<void()>& await_stop) {
    const pipeline::Environment environment = service::environment_of(settings);
    if (const auto fault = service::sandbox_fault(environment)) {
        throw std::runtime_error{fault->english()};
    }
    const std::set<std::string> languages = working_languages(environment, options.languages);
    log::info("worker name={} slots={} languages={}", options.name, settings.slots, fmt::join(languages, ","));
    Uplink uplink{settings.nats,
                  {.id = service::random_token(),
                   .name = options.name,
                   .release = std::string{release},
                   .languages = languages,
                   .slots = settings.slots,
                   .trouble = as_message("It is starting.")}};
    const Workplace place{settings, environment, uplink};
    std::vector<std::jthread> threads;
    threads.emplace_back(watch_for_recovery, std::cref(place));
    const bool takes_headers = std::ranges::any_of(languages, [&](const std::string& id) {
        return !config::find_language(environment.languages, id)->precompile.command.empty();
    });
    for (int i = 0; i < settings.slots; ++i) {
        threads.emplace_back(
            [&, first = takes_headers && i == 0](const std::stop_token& stop) { WorkerSlot{place}.run(stop, first); });
    }
    await_stop();
    for (std::jthread& thread : threads) {
        thread.request_stop();
    }
    uplink.leave();
}

}  // namespace gavel::remote
