#include "judge/explain/task/vote.hpp"

#include <algorithm>

#include "judge/model/json.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t fewest_voters = 3;
constexpr std::size_t tests_of_a_voter = 12;
constexpr std::chrono::milliseconds time_for_a_vote{500};
constexpr ByteSize largest_reported_input = kib(4);

// It may have been accepted before the problem was changed.
bool is_still_accepted(TaskRunner& runner, const TaskFacts& facts, const Source& source, const Executable& program) {
    return facts.results.decide({"still accepted", encode(source)}, [&] {
        return std::ranges::all_of(facts.some_small_tests(tests_of_a_voter), [&](const Test* test) {
            return passed(runner.examine(program, runner.load(*test)));
        });
    });
}

// Empty when the input stands. A program that runs into a limit has no vote.
std::optional<DisputedInput> count_votes(TaskRunner& runner, const TaskFacts& facts, const std::vector<Source>& voters,
                                         const TestFiles& test) {
    DisputedInput dispute;
    for (const Source& source : voters) {
        if (2 * (dispute.votes - dispute.against) >= voters.size()) {
            return std::nullopt;
        }
        const auto program = runner.compile(source).executable;
        if (!program) {
            continue;
        }
        const Examination run = runner.examine(*program, test, time_for_a_vote);
        const bool disagrees =
            (run.finding.verdict == Verdict::wrong_answer || run.finding.verdict == Verdict::runtime_error) &&
            is_still_accepted(runner, facts, source, *program);
        if (disagrees && dispute.against++ == 0) {
            dispute.output = run.output.text;
        }
        dispute.votes += disagrees || passed(run) ? 1 : 0;
    }
    return dispute.votes >= fewest_voters && 2 * dispute.against > dispute.votes ? std::optional{dispute}
                                                                                 : std::nullopt;
}

}  // namespace

bool is_disputed(TaskRunner& runner, const TaskFacts& facts, const Voting& voting, const TestFiles& test) {
    const std::vector<Source> voters = voting.voters ? voting.voters() : std::vector<Source>{};
    if (voters.size() < fewest_voters) {
        return false;
    }
    return facts.results.decide({"disputed", test.hash.hex, encode(voters)}, [&] {
        auto dispute = count_votes(runner, facts, voters, test);
        if (dispute && test.input_size() <= largest_reported_input) {
            pipeline::Excerpt expected{.limit = largest_reported_input};
            read_chunks(test.answer, [&](std::string_view chunk) { expected.add(chunk); });
            dispute->input = read_file(test.input);
            dispute->expected = expected.text;
            dispute->output = dispute->output.substr(0, largest_reported_input.bytes);
            voting.on_dispute(*dispute);
        }
        return dispute.has_value();
    });
}

}  // namespace gavel::explain
