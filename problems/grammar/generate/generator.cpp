#include "problems/grammar/generate/generator.hpp"

#include <algorithm>
#include <unordered_set>

#include "problems/grammar/generate/chooser.hpp"
#include "problems/grammar/language/machine.hpp"
#include "problems/grammar/language/reader.hpp"

namespace gavel::problems::grammar {
namespace {

constexpr std::size_t writing_steps = 100'000, writing_steps_per_byte = 400, steps_per_loop = 30'000'000;
constexpr std::int64_t endless = std::int64_t{1} << 40;

// One attempt at an input. A round of a loop that breaks a rule is taken back and tried again.
class Writer : Machine {
    using Kind = Command::Kind;
    using Op = Expression::Op;

public:
    Writer(const Program& program, const std::vector<Plan>& plans, Dice& dice, Chooser& chooser, Budget& budget,
           std::size_t most_bytes)
        : Machine{program, budget},
          plans_{plans},
          dice_{dice},
          chooser_{chooser},
          most_bytes_{most_bytes},
          written_(program.variables.size()) {}

    std::optional<std::string> input() {
        const bool done = unless_refused([&] { return run(program_.body); }).value_or(false);
        return done ? std::optional{std::move(text_)} : std::nullopt;
    }

    [[nodiscard]] bool too_long() const { return too_long_; }

private:
    // An answer to ISEOF (no characters) or MATCH, which the text to come must bear out.
    struct Promise {
        std::size_t at;
        std::optional<std::string> characters;
        bool answer;
    };
    struct Frame {
        Chooser::Place place;
        bool finishing = false;  // This round should make its WHILE end.
    };

    [[nodiscard]] Chooser::Place place() const { return frames_.empty() ? Chooser::Place{} : frames_.back().place; }

    bool promise(std::optional<std::string> characters) {
        for (auto made = promises_.rbegin(); made != promises_.rend() && made->at == text_.size(); ++made) {
            budget_.spend(1);
            if (made->characters == characters) {
                return made->answer;
            }
        }
        return promises_.emplace_back(Promise{text_.size(), std::move(characters), dice_.percent(50)}).answer;
    }
    bool at_end() override { return promise(std::nullopt); }
    bool next_is(const std::string& characters) override { return promise(characters); }

    bool write(std::string_view text) {
        for (auto made = promises_.rbegin(); !text.empty() && made != promises_.rend() && made->at == text_.size();
             ++made) {
            if (made->answer != (made->characters && made->characters->find(text[0]) != std::string::npos)) {
                return false;
            }
        }
        text_ += text;
        too_long_ = text_.size() > most_bytes_;
        if (!too_long_ && text_.size() > furthest_) {
            budget_.grant(writing_steps_per_byte * (text_.size() - std::exchange(furthest_, text_.size())));
        }
        budget_.spend(text.size() / 16);
        return !too_long_;
    }

    bool meet_text(const Command& command) override {
        switch (command.kind) {
            case Kind::space:
                return write(" ");
            case Kind::newline:
                return write("\n");
            case Kind::end_of_file:
                return true;
            case Kind::string:
                return write(evaluate(command.arguments[0]).text());
            default:
                return write_value(command);
        }
    }

    bool write_value(const Command& command) {
        const Plan& plan = plans_[command.id];
        const auto value = command.kind == Kind::real ? choose_real(command) : choose(command, plan);
        if (!value || !write(value->written())) {
            return false;
        }
        assign(command, command.kind == Kind::real ? Value::of_real(value->text()) : *value);
        if (command.target && program_.variables[command.target->variable].searched) {
            written_[command.target->variable].push_back(*value);
        }
        return true;
    }

    // Calls `meet` with each demand that applies here, and its bound.
    template <typename Meet>
    void each_demand(const Plan& plan, bool of_length, const Meet& meet) {
        for (const Plan::Demand& demand : plan.demands) {
            const auto applies = [&](const Plan::Guard& guard) { return holds(*guard.test) == guard.holds; };
            if (demand.of_length == of_length && demand.op != Op::unequal &&
                std::ranges::all_of(demand.guards, applies)) {
                meet(demand.op, evaluate(*demand.bound));
            }
        }
    }

    Range narrowed(Range range, const Plan& plan, bool of_length, bool integers = true) {
        each_demand(plan, of_length, [&](Op op, const Value& bound) {
            if (integers && !bound.is_integer()) {
                return;
            }
            const int gap = integers && (op == Op::less || op == Op::greater);
            range.high = op <= Op::equal ? std::min(range.high, bound - gap) : range.high;
            range.low = op >= Op::equal ? std::max(range.low, bound + gap) : range.low;
        });
        return range;
    }

    Range range_of(const Command& command) {
        const auto& bounds = command.narrowest().arguments;
        const Plan& plan = plans_[command.id];
        const Range stated{evaluate(bounds[0]), evaluate(bounds[1])};
        Range range = narrowed(stated, plan, false, command.kind == Kind::integer);
        if (const std::int64_t left = place().rounds - place().round; plan.trend == Plan::Trend::sharing && left > 1) {
            const Value pot =
                narrowed({stated.low, stated.high * left}, plan, false, command.kind == Kind::integer).high;
            const Value spare = pot - range.low * left;
            range.high = std::min(range.high, range.low + std::min(spare, spare * 2 / left + 1));
        }
        return range;
    }

    std::optional<Value> choose_real(const Command& command) {
        const auto& arguments = command.narrowest().arguments;
        const Range range = range_of(command);
        const Range decimals =
            arguments.size() == 4 ? Range{evaluate(arguments[2]), evaluate(arguments[3])} : Range{0, 6};
        auto text = chooser_.real(command, plans_[command.id], range, decimals, place());
        return text && range.holds(Value::of_real(*text)) ? std::optional{Value{std::move(*text)}} : std::nullopt;
    }

    std::optional<Value> choose(const Command& command, const Plan& plan) {
        const bool integer = command.kind == Kind::integer;
        const Range range = integer ? range_of(command) : narrowed({0, endless}, plan, true);
        if (range.low > range.high || !range.low.is_integer() || !range.high.is_integer()) {
            return std::nullopt;
        }
        const Pattern* pattern = integer ? nullptr : &pattern_of(command.narrowest());
        const auto fits = [&](const Value& value) {
            return integer ? value.is_integer() && range.holds(value)
                           : value.is_text() && pattern->match(value.text(), budget_) == value.text().size();
        };
        if (auto value = called_for(plan); value && fits(*value)) {
            return value;
        }
        for (std::int64_t tries = 0; tries < 16; ++tries) {
            Chooser::Place here = place();
            here.failures += tries;
            Value value = integer ? chooser_.integer(command, plan, range, here)
                                  : Value{chooser_.word(command, *pattern, range, here)};
            const auto rationed = [&](const Plan::Quota& quota) { return quota.exact && quota.wanted == value; };
            if (fits(value) && std::ranges::none_of(plan.quotas, rationed)) {
                return value;
            }
        }
        return std::nullopt;
    }

    // A value that the commands to come ask for.
    std::optional<Value> called_for(const Plan& plan) {
        std::optional<Value> equal;
        each_demand(plan, false, [&](Op op, const Value& bound) { equal = op == Op::equal ? bound : equal; });
        if (equal) {
            return equal;
        }
        for (const Plan::Quota& quota : plan.quotas) {
            const auto* counter = variables_.find(quota.counter, Variables::scalar);
            if (counter && dice_.within({1, places_left(quota.depth)}) <= quota.count - counter->value) {
                return quota.wanted;
            }
        }
        if (plan.drawn_from && !written_[*plan.drawn_from].empty()) {
            const auto& values = written_[*plan.drawn_from];
            // The latest are the likeliest to be in the array still.
            const std::size_t back =
                place().failures > 0 ? dice_.any_size(std::ssize(values) - 1) : dice_.below(values.size());
            return values[values.size() - 1 - back];
        }
        if (!plan.landmarks.empty() && !frames_.empty() && frames_.back().finishing) {
            return plan.landmarks[dice_.below(plan.landmarks.size())];
        }
        return std::nullopt;
    }

    // How many innermost rounds remain, this one too, before the loops end down to that depth.
    [[nodiscard]] Value places_left(std::size_t depth) const {
        Value left = 1, each = 1;
        for (std::size_t i = frames_.size(); i > depth; --i) {
            const Chooser::Place& at = frames_[i - 1].place;
            left = left + each * std::max<std::int64_t>(at.rounds - at.round - 1, 0);
            each = each * at.rounds;
        }
        return left;
    }

    bool run_loop(const Command& loop) override {
        const Plan& plan = plans_[loop.id];
        const bool counted = loop.kind == Kind::repeat;
        assign(loop, 0);
        std::int64_t rounds = counted ? rounds_of(loop) : 0;
        if (!counted && plan.writes) {
            const Range range = narrowed({1, endless}, plan, false);
            rounds = chooser_.size({std::min(range.low, range.high), range.high}, plan.role, place());
        }
        frames_.push_back({{.rounds = rounds, .failures = place().failures}});
        std::unordered_set<std::size_t> rows;
        const std::size_t begin = text_.size(), spent = budget_.spent();
        bool sound = true;
        for (std::int64_t round = 0; sound && (counted ? round < rounds : goes_on(loop, round < rounds));) {
            frames_.back().place.round = round;
            sound = plan.writes ? write_round(loop, rows) : (round == 0 || run(loop.separator)) && run(loop.body);
            assign(loop, ++round);
            // Gives up on a hopeless size early.
            const std::size_t all = std::max<std::size_t>(rounds, 1);
            if (round == 16 && ((text_.size() - begin) / 20 > most_bytes_ / all ||
                                (budget_.spent() - spent) / 16 > steps_per_loop / all)) {
                too_long_ = true;
                sound = false;
            }
        }
        frames_.pop_back();
        inner_loop_failed_ = inner_loop_failed_ || (!sound && plan.writes);
        return sound;
    }

    // Answers ISEOF and MATCH so that the WHILE does as wanted, if they can.
    bool goes_on(const Command& loop, bool wanted) {
        const std::size_t promised = promises_.size();
        for (int tries = plans_[loop.id].peeks ? 64 : 0; tries > 0; --tries) {
            if (holds(loop.arguments[0]) == wanted) {
                return wanted;
            }
            promises_.resize(promised);
        }
        return holds(loop.arguments[0]);
    }

    bool write_round(const Command& loop, std::unordered_set<std::size_t>& rows) {
        const Plan& plan = plans_[loop.id];
        const Chooser::Place start = place();
        const bool steered = loop.kind == Kind::loop && !plan.peeks, last = start.round + 1 >= start.rounds;
        const std::size_t mark = variables_.mark(), length = text_.size(), promised = promises_.size();
        // The last item of a permutation, or edge of a tree, takes about as many tries as there are rounds.
        std::int64_t patience = 40 + 10 * std::min(start.rounds, endless);
        bool sound = false;
        for (std::int64_t tries = 0; !sound && !too_long_ && tries < patience; ++tries) {
            variables_.undo_to(mark);
            text_.resize(length);
            promises_.resize(promised);
            frames_.back() = {{start.round, start.rounds, start.failures + tries}, steered && last};
            inner_loop_failed_ = false;
            sound = (start.round == 0 || run(loop.separator)) && run(loop.body) &&
                    (!steered || tries > 20 || holds(loop.arguments[0]) != last) && add_rows(plan, rows);
            patience = inner_loop_failed_ ? std::min<std::int64_t>(patience, 6) : patience;
        }
        frames_.back().place = start;
        variables_.release();
        return sound;
    }

    // Whether the round's rows are new. Keeps their hashes, as a collision only costs a retry.
    bool add_rows(const Plan& plan, std::unordered_set<std::size_t>& rows) {
        std::vector<std::size_t> hashes;
        for (const Expression* test : plan.unique) {
            std::size_t hash = hashes.size();
            for (const Expression& array : test->operands) {
                const Value& value = variables_.latest(array.variable);
                budget_.spend(4 * value.weight());
                hash = hash * 1'000'003 + (value.is_set() ? value.hash() : rows.size());
            }
            if (rows.contains(hash)) {
                return false;
            }
            hashes.push_back(hash);
        }
        rows.insert(hashes.begin(), hashes.end());
        return true;
    }

    const std::vector<Plan>& plans_;
    Dice& dice_;
    Chooser& chooser_;
    std::size_t most_bytes_, furthest_ = 0;
    std::string text_;
    std::vector<Frame> frames_;
    std::vector<Promise> promises_;
    std::vector<std::vector<Value>> written_;  // Into each array that is searched.
    bool too_long_ = false, inner_loop_failed_ = false;
};

}  // namespace

Generation generate_input(const Program& program, std::uint64_t seed, Grammar::Size size, Grammar::Values values) {
    constexpr int most_attempts = 300;
    const bool large = size == Grammar::Size::large, small = size == Grammar::Size::small;
    const std::vector<Plan> plans = plan_generation(program);
    Dice dice{seed};
    std::size_t steps_left = large ? 200'000'000 : 30'000'000;
    std::int64_t ceiling = Grammar::largest_generated;
    for (int attempt = 0; attempt < most_attempts && steps_left > 0; ++attempt) {
        // Some rules need room, so small inputs grow as attempts fail.
        const std::int64_t cap = std::min(ceiling, large                                     ? ceiling
                                                   : small && values != Grammar::Values::any ? attempt / 10
                                                   : small ? dice.one_of({2, 3, 3, 4, 4, 5, 6, 8}) + attempt / 20
                                                           : dice.one_of({12, 20, 40, 100, 300}));
        Budget budget{writing_steps, steps_left / 2};
        Chooser chooser{dice, budget, size, values, cap, program.commands};
        Writer writer{program, plans, dice, chooser, budget, large || cap == 0 ? Grammar::largest_generated : 64 << 10};
        auto input = writer.input();
        const Reading reading = input ? read_input(program, *input, Strictness::narrow) : Reading{};
        if (input && !reading.fault) {
            return {std::move(input)};
        }
        steps_left -= std::min(steps_left, budget.spent() + reading.steps);
        if (writer.too_long() || (large && attempt % 2 == 1)) {
            ceiling = std::max<std::int64_t>(chooser.largest() * 2 / 3, writer.too_long() ? 0 : 8);
        }
    }
    return {.out_of_steps = steps_left == 0};
}

}  // namespace gavel::problems::grammar
