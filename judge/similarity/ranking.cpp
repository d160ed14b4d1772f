#include "judge/similarity/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>

namespace gavel::similarity {
namespace {

// A mark in more programs than this is common knowledge. It also bounds the work for each mark.
constexpr std::size_t most_holders = 100;
// Few programs say little about what is common, so they count as if there were so many more.
constexpr double unseen_programs = 20;
// Added to a program's weight, so that a short one cannot score high by chance.
constexpr double doubt = 30;

using Weights = std::array<double, 2>;  // By Mark::named.

// 1 for a mark in one or two programs.
double rarity(std::size_t holders, std::size_t programs) {
    const double all = std::min(static_cast<double>(programs) + unseen_programs, static_cast<double>(most_holders));
    const double share = std::log(all / static_cast<double>(std::max<std::size_t>(holders, 2))) / std::log(all / 2);
    return std::max(share, 0.0);
}

// Measured against the smaller program, so that padding does not help. Shared names add to a shared shape.
double score_of(const Weights& shared, const Weights& a, const Weights& b) {
    const auto overlap = [&](bool named) { return shared.at(named) / (std::min(a.at(named), b.at(named)) + doubt); };
    return 1 - (1 - overlap(false)) * (1 - overlap(true));
}

void keep_best(std::vector<Pair>& pairs, std::size_t most) {
    std::ranges::sort(pairs, {}, [](const Pair& pair) { return std::tuple{-pair.score, pair.a, pair.b}; });
    pairs.resize(std::min(pairs.size(), most));
}

}  // namespace

Ranking rank(std::span<const Fingerprint> programs, std::optional<std::size_t> most) {
    struct Holders {
        std::vector<std::size_t> programs;
        bool named = false;
        double weight = 0;
    };
    std::unordered_map<std::uint64_t, Holders> index;
    std::vector<std::vector<const Holders*>> marks(programs.size());
    for (std::size_t i = 0; i < programs.size(); ++i) {
        for (const Mark& mark : programs[i]) {
            if (Holders& holders = index[mark.hash]; holders.programs.empty() || holders.programs.back() != i) {
                holders.programs.push_back(i);
                holders.named = mark.named;
                marks[i].push_back(&holders);
            }
        }
    }
    std::vector<Weights> own(programs.size());
    for (auto& [hash, holders] : index) {
        holders.weight = rarity(holders.programs.size(), programs.size());
        for (const std::size_t i : holders.programs) {
            own[i].at(holders.named) += holders.weight;
        }
    }

    Ranking ranking;
    ranking.too_simple =
        std::ranges::count_if(own, [](const Weights& one) { return one[0] < doubt; }) * 2 > std::ssize(own);
    double least_kept = -1;
    for (std::size_t b = 1; b < programs.size(); ++b) {
        std::vector<Weights> shared(b);
        for (const Holders* holders : marks[b]) {
            for (auto a = holders->programs.begin(); holders->weight > 0 && *a < b; ++a) {
                shared[*a].at(holders->named) += holders->weight;
            }
        }
        for (std::size_t a = 0; a < b; ++a) {
            if (const double score = score_of(shared[a], own[a], own[b]); score > least_kept) {
                ranking.pairs.push_back({a, b, score});
            }
        }
        if (most && ranking.pairs.size() > 2 * *most) {
            keep_best(ranking.pairs, *most);
            least_kept = ranking.pairs.back().score;
        }
    }
    keep_best(ranking.pairs, most.value_or(ranking.pairs.size()));
    return ranking;
}

std::vector<std::vector<std::size_t>> clusters_of(std::span<const Pair> pairs) {
    std::map<std::size_t, std::size_t> leaders;
    const auto leader_of = [&](std::size_t member) {
        while (leaders.try_emplace(member, member).first->second != member) {
            member = leaders[member];
        }
        return member;
    };
    for (const Pair& pair : pairs) {
        if (pair.score >= suspicious_score) {
            const auto [first, second] = std::minmax({leader_of(pair.a), leader_of(pair.b)});
            leaders[second] = first;
        }
    }
    std::map<std::size_t, std::vector<std::size_t>> members;
    for (const auto& [member, leader] : leaders) {
        members[leader_of(member)].push_back(member);
    }
    std::vector<std::vector<std::size_t>> clusters;
    clusters.reserve(members.size());
    for (auto& [leader, cluster] : members) {
        clusters.push_back(std::move(cluster));
    }
    return clusters;
}

}  // namespace gavel::similarity
