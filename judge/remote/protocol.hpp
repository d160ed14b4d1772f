// What the server and its workers say to each other. Both must be of the same release.
//
// Workers that have the same languages form a pool, with a subject and a consumer of its own in one JetStream work
// queue. So a slot asks one consumer for one job, and the server knows how many slots are free for each language.
#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/hash.hpp"
#include "judge/pipeline/pipeline.hpp"

namespace gavel::remote {

inline constexpr std::string_view release = GAVEL_VERSION;

struct Names {
    explicit Names(const std::string& site)
        : stream{site + "-jobs"},
          jobs{site + ".jobs."},
          server{site + ".server."},
          heartbeats{server + "heartbeat"},
          reports{server + "report"},
          roll_call{server + "present"} {}

    std::string stream;
    std::string jobs;    // Followed by the pool.
    std::string server;  // The start of the subjects below.
    std::string heartbeats;
    std::string reports;
    std::string roll_call;  // Any server of this site answers.
};

// From a worker, every second or sooner. It and its answer keep their members for ever, so that a worker of another
// release can be told so.
struct Heartbeat {
    std::string id;  // Of this process.
    std::string name;
    std::string release;
    std::set<std::string> languages;
    int slots = 0;
    std::vector<std::string> tickets;  // Of the jobs in hand.
    Message trouble;                   // At first a quotation, which every release can read.
    bool leaving = false;
};
BOOST_DESCRIBE_STRUCT(Heartbeat, (), (id, name, release, languages, slots, tickets, trouble, leaving))

struct Directions {
    std::string refusal;
    std::string consumer;
    std::string server_url;  // Empty: on the host of NATS, at this port.
    int server_port = 0;
    std::chrono::milliseconds deadline{};
};
BOOST_DESCRIBE_STRUCT(Directions, (), (refusal, consumer, server_url, server_port, deadline))

// A job in the queue: a few hundred bytes, whatever it is about.
struct Order {
    std::string ticket;
    std::int64_t submission = 0;  // For the log.
    Hash source;
    Hash task;
    pipeline::Coverage coverage = pipeline::Coverage::until_decided;
    std::optional<Hash> progress;  // Of a judging that has given way.
};
BOOST_DESCRIBE_STRUCT(Order, (), (ticket, submission, source, task, coverage, progress))

BOOST_DEFINE_ENUM_CLASS(News, taken,
                        test,         // The body is a TestResult.
                        long_run,     // The body is a SlotUse. The answer may be to give way.
                        result_part,  // The body is a piece of one of the next two, at `offset`; more follows.
                        result,       // The last piece of a Result.
                        gave_way,     // The last piece of a JudgingProgress.
                        failed,       // The body says why judging failed.
                        returned)     // The worker cannot do it now, through no fault of the job.

// A report is this on one line, and then its body. Repeating one does no harm.
struct Report {
    News news = News::taken;
    std::string ticket;
    std::string run;  // Tells the deliveries of one job apart.
    std::size_t offset = 0;
};
BOOST_DESCRIBE_STRUCT(Report, (), (news, ticket, run, offset))

// The answers to a report.
inline constexpr std::string_view report_noted = "noted";
inline constexpr std::string_view give_way = "give way";
inline constexpr std::string_view job_gone = "gone";  // It is finished or withdrawn, so drop it.

}  // namespace gavel::remote
