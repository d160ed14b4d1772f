// break_layout() of inference.hpp.
#include <algorithm>
#include <memory>
#include <set>

#include "problems/grammar/infer/fitting.hpp"
#include "problems/grammar/inference.hpp"
#include "problems/grammar/language/reader.hpp"
#include "support/strings.hpp"

namespace gavel::problems {
namespace grammar {
namespace {

using Texts = std::vector<std::string_view>;

// The smallest tests show the layout, and each new input is cut up beside them.
constexpr std::size_t most_model_bytes = 64 << 10, most_model_tests = 24;
// One test may show a special case, such as one line of a list. Two that agree show the layout.
constexpr std::size_t tests_for_a_layout = 2;
// Neat examples are often whole numbers where decimals are allowed.
constexpr std::size_t tests_for_whole_numbers = 3;
// A 1 or a 2 is often followed by so many things by chance.
constexpr std::int64_t least_telling_count = 3;
// A second case or a new command makes a layout dearer by less than this. Lines of any width or number cost more.
constexpr int price_of_a_fuller_layout = 30;
constexpr int most_wider_searches = 8;

enum class ValueKind { whole_number, number, text };

ValueKind kind_of(std::string_view words) {
    ValueKind kind = words.empty() ? ValueKind::text : ValueKind::whole_number;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        const bool whole = looks_numeric(word) && word.find('.') == std::string_view::npos;
        kind = std::max(kind, whole ? ValueKind::whole_number : number_in(word) ? ValueKind::number : ValueKind::text);
    }
    return kind;
}

// The most general kind among the field's values in the tests from `first` up to `end`. Empty if they have none.
std::optional<ValueKind> kind_in(const Table& table, const Node& field, std::size_t first, std::size_t end) {
    std::optional<ValueKind> kind;
    for (std::size_t row = 0; row < field.places.size(); ++row) {
        if (const std::size_t test = table.test_of(field, row); test >= first && test < end) {
            kind = std::max(kind, std::optional{kind_of(table.word(field, row))});
        }
    }
    return kind;
}

bool is_counted_by_a_field(const Node* loop) {
    return loop->counter != nullptr && loop->counter->is_field();
}

// Whether the values of its count rule out chance.
bool is_surely_counted(const Table& table, const Node& loop) {
    std::set<std::int64_t> counts;
    for (std::size_t row = 0; row < loop.counter->places.size(); ++row) {
        counts.insert(parse_number<std::int64_t>(table.word(*loop.counter, row)).value_or(0));
    }
    return counts.size() > 1 || (!counts.empty() && *counts.begin() >= least_telling_count);
}

// Null if they share no layout.
std::unique_ptr<FittedTests> fitted_to(const Texts& texts) {
    std::vector<Grammar::Test> tests;
    std::ranges::transform(texts, std::back_inserter(tests), [](std::string_view text) { return Grammar::Test{text}; });
    auto fitted = unless_refused([&] { return std::make_unique<FittedTests>(tests); });
    return fitted && (*fitted)->table ? std::move(*fitted) : nullptr;
}

Texts smallest_of(Texts texts) {
    std::ranges::sort(texts, {}, &std::string_view::size);
    std::size_t count = 0;
    for (std::size_t bytes = 0; count < std::min(texts.size(), most_model_tests); ++count) {
        bytes += texts[count].size();
        if (count >= tests_for_a_layout && bytes > most_model_bytes) {
            break;
        }
    }
    texts.resize(count);
    return texts;
}

class LayoutCheck {
public:
    explicit LayoutCheck(const Texts& tests) : model_{fitted_to(smallest_of(tests))} {
        const auto holds_numbers = [&](const Node* field) {
            return kind_in(*model_->table, *field, 0, count()).value_or(ValueKind::text) != ValueKind::text;
        };
        if (model_ && std::ranges::any_of(model_->table->fields(), holds_numbers)) {
            layouts_.push_back(*model_->layout);
        }
    }

    bool is_broken_by(std::string_view input) {
        if (layouts_.empty()) {
            return false;
        }
        const std::string text = tidied(input);
        for (Layout& layout : layouts_) {
            if (const auto kinds_differ = compare_by(layout, text)) {
                return *kinds_differ;
            }
        }
        if (wider_searches_++ >= most_wider_searches) {
            return true;
        }
        Texts all = model_->corpus.tests;
        all.push_back(text);
        const auto wider = fitted_to(all);
        if (!wider || !keeps_the_model(*wider->table)) {
            return true;
        }
        return compare_by(layouts_.emplace_back(*wider->layout), text).value_or(true);
    }

private:
    [[nodiscard]] std::size_t count() const { return model_->corpus.tests.size(); }

    // Whether the text has words where the tests have numbers, or the like. Empty if it does not follow the layout.
    std::optional<bool> compare_by(Layout& layout, const std::string& text) const {
        Corpus corpus{.text = model_->corpus.text + text};
        const std::string_view all = corpus.text;
        for (const std::string_view test : model_->corpus.tests) {
            corpus.tests.push_back(all.substr(test.data() - model_->corpus.text.data(), test.size()));
        }
        corpus.tests.push_back(all.substr(model_->corpus.text.size()));
        Table table{corpus, layout};
        if (table.misfit()) {
            return std::nullopt;
        }
        const ValueKind narrowest = count() >= tests_for_whole_numbers ? ValueKind::whole_number : ValueKind::number;
        return std::ranges::any_of(table.fields(), [&](const Node* field) {
            const ValueKind usual = kind_in(table, *field, 0, count()).value_or(ValueKind::text);
            return kind_in(table, *field, count(), count() + 1) > std::max(usual, narrowest);
        });
    }

    // Whether a layout that also fits a new input says as much about the tests as their own did.
    bool keeps_the_model(Table& wider) const {
        Table& own = *model_->table;
        const auto sure_counts = std::ranges::count_if(own.nodes(), [&](const Node* node) {
            return is_counted_by_a_field(node) && is_surely_counted(own, *node);
        });
        const Layout &before = own.layout(), &after = wider.layout();
        return std::ranges::count_if(wider.nodes(), is_counted_by_a_field) >= sure_counts &&
               (before.flowing || !after.flowing) && (before.surplus || !after.surplus) &&
               (count() < tests_for_a_layout || after.price <= before.price + price_of_a_fuller_layout);
    }

    std::unique_ptr<FittedTests> model_;
    std::vector<Layout> layouts_;  // That of the tests, and the wider ones that inputs have shown. Or none.
    int wider_searches_ = 0;
};

}  // namespace
}  // namespace grammar

std::vector<bool> break_layout(std::span<const std::string_view> tests, std::span<const std::string_view> inputs) {
    using namespace grammar;
    // Each half of the inputs then stands in for tests of the other.
    const std::size_t parts = tests.size() < tests_for_a_layout && inputs.size() >= 2 * tests_for_a_layout ? 2 : 1;
    std::vector<bool> broken(inputs.size());
    for (std::size_t part = 0; part < parts; ++part) {
        Texts others{tests.begin(), tests.end()};
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            if (i % parts != part) {
                others.push_back(inputs[i]);
            }
        }
        LayoutCheck check{others};
        for (std::size_t i = part; i < inputs.size(); i += parts) {
            broken[i] = check.is_broken_by(inputs[i]);
        }
    }
    return broken;
}

}  // namespace gavel::problems
