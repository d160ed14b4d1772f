#include "judge/remote/jobs_out.hpp"

#include <algorithm>

#include "judge/model/json.hpp"
#include "judge/store/unavailable.hpp"
#include "support/log.hpp"

namespace gavel::remote {
namespace {

constexpr ByteSize largest_result = mib(256);

// A result that the database itself refuses must not hold up those behind it.
void store_or_fail(service::App& app, const store::QueuedJudging& judging, const std::function<void()>& write) {
    try {
        write();
    } catch (const store::Unavailable&) {
        throw;
    } catch (const std::exception& error) {
        service::fail_judging(app, judging, error.what());
    }
}

}  // namespace

JobOut& JobsOut::add(const service::Job& job, const PoolId& id, const Pool& pool, Moment now) {
    const auto ticket = service::issue_ticket(app_, job);
    return jobs_[ticket->secret] = {.judging = job.judging,
                                    .ticket = ticket,
                                    .earlier = job.earlier,
                                    .pool = id,
                                    .languages = pool.languages,
                                    .last_sign = now};
}

int JobsOut::count_in(const PoolId& pool) const {
    return static_cast<int>(std::ranges::count_if(jobs_, [&](const auto& job) { return job.second.pool == pool; }));
}

void JobsOut::note_in_hand(const std::string& ticket, Moment now) {
    if (const auto job = jobs_.find(ticket); job != jobs_.end()) {
        job->second.last_sign = now;
    }
}

std::string_view JobsOut::note_report(const Report& report, std::string_view body, Moment now) {
    const auto found = jobs_.find(report.ticket);
    if (found == jobs_.end()) {
        return job_gone;
    }
    JobOut& job = found->second;
    job.last_sign = now;
    switch (report.news) {
        case News::taken:
            job.run = report.run;
            service::report_start(app_, job.judging, job.earlier);
            break;
        case News::test:
            if (report.run == job.run) {
                service::report_test(app_, job.judging, decode<TestResult>(body));
            }
            break;
        case News::long_run:
            if (service::is_outranked(app_, job.judging, decode<SlotUse>(body), job.languages)) {
                return give_way;
            }
            break;
        case News::result_part:
        case News::result:
        case News::gave_way:
            note_result(found, report, body);
            break;
        case News::failed:
            fail(found, std::string{body});
            break;
        case News::returned:
            release(found);
            break;
    }
    return report_noted;
}

void JobsOut::note_result(Jobs::iterator job, const Report& report, std::string_view piece) {
    std::string& text = job->second.result_so_far[report.run];
    if (report.offset > text.size() || report.offset + piece.size() > largest_result.bytes) {
        fail(job, fmt::format("the worker's result has a gap, or is over {} MiB", largest_result.in_mib()));
        return;
    }
    text.replace(report.offset, piece.size(), piece);
    if (report.news != News::result_part) {
        try {
            const store::QueuedJudging& judging = job->second.judging;
            if (report.news == News::gave_way) {
                settle_later([&app = app_, judging, progress = decode<JudgingProgress>(text)] {
                    store_or_fail(app, judging, [&] { service::suspend_judging(app, judging, progress); });
                });
            } else {
                settle_later([&app = app_, judging, result = decode<Result>(text)] {
                    store_or_fail(app, judging, [&] { service::complete_judging(app, judging, result); });
                });
            }
            jobs_.erase(job);
        } catch (const std::exception& error) {
            fail(job, fmt::format("the worker's result cannot be read: {}", error.what()));
        }
    }
}

void JobsOut::fail(Jobs::iterator job, std::string cause) {
    settle_later([&app = app_, judging = job->second.judging, cause = std::move(cause)] {
        service::fail_judging(app, judging, cause);
    });
    jobs_.erase(job);
}

JobsOut::Jobs::iterator JobsOut::release(Jobs::iterator job) {
    log::info("back in the queue submission={}", number(job->second.judging.submission));
    settle_later([&app = app_, judging = job->second.judging] { service::release_judging(app, judging); });
    return jobs_.erase(job);
}

std::vector<std::uint64_t> JobsOut::withdraw(const std::function<bool(const JobOut&)>& lost) {
    std::vector<std::uint64_t> places;
    for (auto job = jobs_.begin(); job != jobs_.end();) {
        if (!lost(job->second)) {
            ++job;
            continue;
        }
        if (const auto place = job->second.place) {
            places.push_back(*place);
        }
        job = release(job);
    }
    return places;
}

void JobsOut::forget_places() {
    for (auto& [ticket, job] : jobs_) {
        job.place.reset();
    }
}

void JobsOut::settle() {
    for (; !unsettled_.empty(); unsettled_.erase(unsettled_.begin())) {
        unsettled_.front()();
    }
}

}  // namespace gavel::remote
