#include "judge/explain/task/task_facts.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cctype>

#include "judge/explain/text/scanning.hpp"
#include "judge/pipeline/cache.hpp"

namespace gavel::explain {
namespace {

constexpr std::size_t cache_capacity = mib(4).bytes;
constexpr std::size_t longest_remembered = kib(64).bytes;
constexpr std::size_t entry_overhead = 200;
constexpr ByteSize longest_coincidence{32};

std::string with_single_spaces(std::string_view text) {
    std::string words;
    bool apart = false;
    for (const char letter : text) {
        if (std::isspace(static_cast<unsigned char>(letter)) != 0) {
            apart = !words.empty();
        } else {
            words.append(std::exchange(apart, false) ? 1 : 0, ' ').push_back(letter);
        }
    }
    return words;
}

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return holds(text, part); });
}

bool offers_a_choice(std::string_view sentence) {
    if (holds_any(sentence, {" not ", "n't ", "without", "never", "不要", "不得", "不能"})) {
        return false;
    }
    const bool about_output = holds_any(sentence, {"print", "output", "answer", "solutions", "accepted"});
    return (about_output && holds_any(sentence, {"any of them", "any one of", "any such", "any order", "any valid"})) ||
           holds_any(sentence, {"print any", "output any", "输出任", "輸出任", "任意输出", "任意輸出", "任意顺序输出",
                                "任意順序輸出", "输出其中任", "輸出其中任"});
}

}  // namespace

ResultCache::Value ResultCache::recall(const std::vector<std::string>& question, const std::function<Value()>& work) {
    const Hash key = pipeline::key_of(question);
    std::unique_lock lock{mutex_};
    if (const auto found = known_.find(key); found != known_.end()) {
        return found->second;
    }
    lock.unlock();
    Value value = work();
    if (const std::size_t size = value ? value->size() : 0; size <= longest_remembered) {
        lock.lock();
        if (bytes_ > cache_capacity) {
            known_.clear();
            bytes_ = 0;
        }
        known_.emplace(key, value);
        bytes_ += size + entry_overhead;
    }
    return value;
}

bool ResultCache::knows(const std::vector<std::string>& question) {
    const Hash key = pipeline::key_of(question);
    const std::lock_guard lock{mutex_};
    return known_.contains(key);
}

bool ResultCache::decide(const std::vector<std::string>& question, const std::function<bool()>& work) {
    return recall(question, [&] { return work() ? Value{""} : std::nullopt; }).has_value();
}

bool TaskFacts::is_hidden_test(std::string_view input) const {
    return hidden_inputs.contains(input.size() > largest_small_test.bytes ? hash_of(input) : fingerprint_of(input));
}

bool TaskFacts::would_give_away(std::string_view input) const {
    return input.size() > longest_coincidence.bytes && is_hidden_test(input);
}

std::vector<const Test*> TaskFacts::some_small_tests(std::size_t most) const {
    std::vector<const Test*> chosen(std::min(small_tests.size(), most));
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        chosen[i] = &small_tests[i * small_tests.size() / chosen.size()];
    }
    return chosen;
}

Hash fingerprint_of(std::string_view input) {
    return hash_of(with_single_spaces(input));
}

bool allows_several_answers(std::string_view statement) {
    std::string text = boost::to_lower_copy(with_single_spaces(statement));
    std::erase_if(text, [](char letter) { return letter == '*' || letter == '_'; });
    for (const char* full_stop : {". ", "。"}) {
        boost::replace_all(text, full_stop, "\n");
    }
    return std::ranges::any_of(lines_of(text), offers_a_choice);
}

}  // namespace gavel::explain
