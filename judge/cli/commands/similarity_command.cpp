// Who may have copied from whom: among stored submissions, or among files.
#include <boost/json/array.hpp>

#include <cmath>

#include "judge/cli/arguments.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/output.hpp"
#include "judge/service/review/similarity.hpp"
#include "judge/similarity/ranking.hpp"
#include "support/json_line.hpp"

namespace gavel::cli {
namespace {

boost::json::value pair_json(const boost::json::value& a, const boost::json::value& b, double score) {
    return {{"a", a}, {"b", b}, {"score", json_number(std::round(score * 1e4) / 1e4)}};
}

boost::json::array similar_files(Invocation& call, const service::SimilarityOptions& options) {
    const auto& files = call.list("FILE");
    service::check_pair_count(files.size(), options);
    const auto languages = config::load_languages(call.settings().languages);
    std::vector<similarity::Fingerprint> programs;
    for (const std::string& file : files) {
        const config::Language* language = config::language_of_file(languages, file);
        const std::string id = language != nullptr ? language->id : "";
        programs.push_back(service::fingerprint_in(languages, {id, file_bytes(file, call.settings().limits.source)}));
        similarity::discount(programs.back(), service::fingerprint_in(languages, {id, options.given}));
    }
    const similarity::Ranking ranking = similarity::rank(programs, options.top);
    if (ranking.too_simple) {
        print_note("These programs are too short, or too much alike, to tell a copy from honest work.");
    }
    boost::json::array pairs;
    for (const auto& [a, b, score] : ranking.pairs) {
        pairs.push_back(pair_json(files[a].c_str(), files[b].c_str(), score));
    }
    return pairs;
}

boost::json::array similar_submissions(Invocation& call, const service::SimilarityOptions& options) {
    const service::SimilarityScope scope{call.option("--problem"),
                                         call.option(call.flag("--homework") ? "--homework" : "--contest")};
    const auto report = service::compare_submissions(call.app(), the_judge(), scope, options);
    for (const ProblemId& problem : report.too_simple) {
        print_note(fmt::format("The problem {} is too simple to tell a copy from honest work.", problem));
    }
    boost::json::array pairs;
    for (const auto& [a, b, score] : report.pairs) {
        pairs.push_back(pair_json(number(a), number(b), score));
    }
    return pairs;
}

Exit show_similarity(Invocation& call) {
    if (std::ranges::count_if(std::array{"--problem", "--contest", "--homework", "FILE"},
                              [&](auto name) { return call.flag(name); }) != 1) {
        throw bad_input("Give one of --problem ID, --contest ID and --homework ID, or some files.");
    }
    const auto top = static_cast<std::size_t>(call.integer("--top", 0, 1'000'000).value_or(service::usual_pairs));
    const auto given = call.option("--template");
    const service::SimilarityOptions options{.top = top == 0 ? std::nullopt : std::optional{top},
                                             .given = given ? file_bytes(*given, call.settings().limits.source) : ""};
    const boost::json::array pairs =
        call.flag("FILE") ? similar_files(call, options) : similar_submissions(call, options);
    if (call.json()) {
        print_json(pairs);
        return Exit::success;
    }
    const auto text_of = [](const boost::json::value& one) {
        return one.is_string() ? std::string{one.get_string()} : std::to_string(one.as_int64());
    };
    std::vector<std::vector<std::string>> rows{{"SCORE", "A", "B"}};
    for (const auto& pair : pairs) {
        rows.push_back({fmt::format("{:.2f}", pair.at("score").to_number<double>()), text_of(pair.at("a")),
                        text_of(pair.at("b"))});
    }
    print_table(rows);
    return Exit::success;
}

}  // namespace

std::vector<Command> similarity_commands() {
    using enum Parameter::Kind;
    return {{"similarity",
             "Rank pairs of programs by how alike they are",
             {{"FILE", list, "Source files to compare"},
              {"--problem", optional, "Compare the submissions to a problem", "ID"},
              {"--contest", optional, "Compare those of a contest", "ID"},
              {"--homework", optional, "Compare those of a homework", "ID"},
              {"--template", optional, "Code that everyone was given, which then does not count", "FILE"},
              {"--top", optional, "How many pairs to print; 0 for all (default: 100)", "N"}},
             "similarity --homework week3",
             show_similarity}};
}

}  // namespace gavel::cli
