#include "problems/grammar/cuts.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace gavel::problems::grammar {
namespace {

std::optional<std::int64_t> integer_at(std::string_view input, const Trace::Token& token) {
    return token.command->kind == Command::Kind::integer ? plain_integer(token.span.of(input)) : std::nullopt;
}

// The rounds from `first` up to `last`, with one separator each where there is one to spare.
Edit without_rounds(const Trace::Loop& loop, std::size_t first, std::size_t last) {
    const auto& rounds = loop.rounds;
    if (last < rounds.size()) {
        return {{rounds[first].begin, rounds[last].begin}};
    }
    return {{first > 0 ? rounds[first - 1].end : rounds[0].begin, rounds.back().end}};
}

class Cut {
public:
    Cut(std::string_view input, const Trace& trace, const Dimension& dimension, std::size_t first, std::size_t last)
        : input_{input}, trace_{trace}, dimension_{dimension}, first_{first}, count_{last - first} {}

    std::string text(Relabel relabel) && {
        lower(dimension_.counter, count_);
        for (const Trace::Loop* loop : dimension_.loops) {
            if (const auto [first, last] = share_of(loop->rounds.size()); first < last) {
                edits_.push_back(without_rounds(*loop, first, last));
                lost_.insert(lost_.end(), loop->rounds.begin() + std::ptrdiff_t(first),
                             loop->rounds.begin() + std::ptrdiff_t(last));
            }
        }
        for (const TokenId id : dimension_.strings) {
            const Trace::Span span = trace_.tokens[id].span;
            const auto [first, last] = share_of(span.end - span.begin);
            edits_.push_back({{span.begin + first, span.begin + last}});
        }
        if (relabel == Relabel::by_position) {
            relabel_by_position();
        } else if (relabel == Relabel::by_value) {
            relabel_by_value();
        }
        for (const TokenId id : dimension_.labels) {
            const Trace::Token& token = trace_.tokens[id];
            const Value high = Value{token.high} - static_cast<std::int64_t>(count_);
            if (!relabelled_.contains(id) && label(id) > high) {
                edits_.push_back({token.span, std::max(high, Value{token.low}).written()});
            }
        }
        for (const auto& [id, value] : relabelled_) {
            edits_.push_back({trace_.tokens[id].span, value.written()});
        }
        return edited(input_, std::move(edits_));
    }

private:
    [[nodiscard]] std::int64_t label(TokenId id) const { return *integer_at(input_, trace_.tokens[id]); }

    void lower(TokenId counter, std::size_t by) {
        if (const auto value = counter == no_token ? std::nullopt : integer_at(input_, trace_.tokens[counter])) {
            relabelled_[counter] = Value{*value} - static_cast<std::int64_t>(by);
        }
    }

    // The part that goes of a list with one or more entries for each item, or with an entry more or less than items.
    [[nodiscard]] std::pair<std::size_t, std::size_t> share_of(std::size_t length) const {
        const std::size_t each = length % dimension_.extent == 0 ? length / dimension_.extent : 1;
        const std::size_t last = std::min((first_ + count_) * each, length);
        return {last - std::min(last, count_ * each), last};
    }

    [[nodiscard]] std::int64_t first_label() const {
        const auto lows = dimension_.labels | std::views::transform([&](TokenId id) { return trace_.tokens[id].low; });
        return std::clamp<std::int64_t>(std::ranges::min(lows), 0, 1);
    }

    void relabel_by_position() {
        const Value first = first_label() + Value{static_cast<std::int64_t>(first_)},
                    count = static_cast<std::int64_t>(count_);
        std::vector<std::size_t> orphans;  // Where the labels of lost items stand.
        for (const TokenId id : dimension_.labels) {
            const Trace::Token& token = trace_.tokens[id];
            if (label(id) >= first) {
                relabelled_[id] = std::max({label(id) - count, first - 1, Value{token.low}});
                if (label(id) < first + count) {
                    orphans.push_back(token.span.begin);
                }
            }
        }
        for (const Trace::Loop& loop : trace_.loops) {
            // Those that start before the counter are cases that hold it.
            if (loop.counter != dimension_.counter &&
                loop.rounds[0].begin > trace_.tokens[dimension_.counter].span.begin) {
                drop_rounds_holding(loop, orphans);
            }
        }
    }

    void drop_rounds_holding(const Trace::Loop& loop, const std::vector<std::size_t>& places) {
        const auto holds = [&](std::size_t round) {
            const auto place = std::ranges::lower_bound(places, loop.rounds[round].begin);
            return place != places.end() && *place < loop.rounds[round].end;
        };
        std::size_t dropped = 0;
        for (std::size_t first = 0, last = 0; first < loop.rounds.size(); first = ++last) {
            while (last < loop.rounds.size() && holds(last)) {
                ++last;
            }
            if (last > first) {
                edits_.push_back(without_rounds(loop, first, last));
                dropped += last - first;
            }
        }
        if (dropped > 0) {
            lower(loop.counter, dropped);
        }
    }

    void relabel_by_value() {
        std::map<std::int64_t, std::int64_t> merged;  // Each label that goes, and the one that takes its place.
        const auto heir = [&](std::int64_t value) {
            for (auto next = merged.find(value); next != merged.end() && next->second != value;
                 next = merged.find(value)) {
                const auto further = merged.find(next->second);
                value = next->second = further == merged.end() ? next->second : further->second;
            }
            return value;
        };
        const auto& labels = dimension_.labels;
        const auto place = [&](TokenId id) { return trace_.tokens[id].span.begin; };
        for (const Trace::Span round : lost_) {
            const auto begin = std::ranges::lower_bound(labels, round.begin, {}, place);
            const auto end = std::ranges::lower_bound(labels, round.end, {}, place);
            if (begin != end) {
                const std::int64_t a = heir(label(*begin)), b = end - begin > 1 ? heir(label(begin[1])) : a;
                merged.emplace(std::max(a, b), std::min(a, b));
            }
        }
        std::vector<std::int64_t> gone;
        std::ranges::copy(std::views::keys(merged), std::back_inserter(gone));
        for (const TokenId id : labels) {
            const std::int64_t value = heir(label(id));
            const Value lowered = Value{value} - std::int64_t{std::ranges::upper_bound(gone, value) - gone.begin()};
            relabelled_[id] = std::max(lowered, Value{trace_.tokens[id].low});
        }
    }

    std::string_view input_;
    const Trace& trace_;
    const Dimension& dimension_;
    std::size_t first_, count_;
    std::vector<Edit> edits_;
    std::vector<Trace::Span> lost_;
    std::map<TokenId, Value> relabelled_;
};

}  // namespace

std::string edited(std::string_view input, std::vector<Edit> edits) {
    std::ranges::sort(edits, [](const Edit& a, const Edit& b) {
        return std::tie(a.span.begin, b.span.end, a.text) < std::tie(b.span.begin, a.span.end, b.text);
    });
    std::string text;
    std::size_t at = 0;
    for (const Edit& edit : edits) {
        if (edit.span.begin >= at) {
            text.append(input.substr(at, edit.span.begin - at)).append(edit.text);
            at = edit.span.end;
        }
    }
    return text.append(input.substr(at));
}

std::vector<Dimension> dimensions_of(std::string_view input, const Trace& trace) {
    std::map<std::pair<std::size_t, bool>, Dimension> found;  // By place; a loop comes before its first token.
    const auto counted_by = [&](TokenId id) -> Dimension& {
        const Trace::Token& token = trace.tokens[id];
        const auto [entry, fresh] = found.try_emplace({token.span.begin, true}, Dimension{.counter = id});
        if (fresh && token.command->kind == Command::Kind::regex) {
            entry->second.extent = token.span.end - token.span.begin;
            entry->second.strings.push_back(id);
        } else if (fresh) {
            entry->second.extent = std::max<std::int64_t>(integer_at(input, token).value_or(0), 0);
        }
        return entry->second;
    };
    for (const Trace::Loop& loop : trace.loops) {
        if (loop.counter != no_token) {
            counted_by(loop.counter).loops.push_back(&loop);
        } else {
            found.try_emplace({loop.rounds[0].begin, false}, Dimension{.extent = loop.rounds.size(), .loops = {&loop}});
        }
    }
    for (TokenId id = 0; id < trace.tokens.size(); ++id) {
        const Trace::Token& token = trace.tokens[id];
        if (token.command->kind != Command::Kind::regex) {
            if (token.limit != no_token && integer_at(input, token)) {
                counted_by(token.limit).labels.push_back(id);
            }
        } else if (token.limit != no_token) {
            counted_by(token.limit).strings.push_back(id);
        } else if (token.span.end - token.span.begin > 1) {
            counted_by(id);
        }
    }
    std::vector<Dimension> dimensions;
    for (auto& [place, dimension] : found) {
        // A label that counts rows of its own is lowered only with them.
        std::erase_if(dimension.labels, [&](TokenId id) {
            const auto own = found.find({trace.tokens[id].span.begin, true});
            return own != found.end() && !own->second.loops.empty();
        });
    }
    for (auto& [place, dimension] : found) {
        const bool counts = !dimension.loops.empty() || !dimension.strings.empty();
        if (dimension.extent > 0 && (counts || dimension.labels.size() > 1)) {
            dimensions.push_back(std::move(dimension));
        }
    }
    return dimensions;
}

std::string without_items(std::string_view input, const Trace& trace, const Dimension& dimension, std::size_t first,
                          std::size_t last, Relabel relabel) {
    return Cut{input, trace, dimension, first, last}.text(dimension.labels.empty() ? Relabel::clamp : relabel);
}

}  // namespace gavel::problems::grammar
