// A program's text and output, as word rules and the finding of prompts read them. Leaving prompts out only shortens.
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "judge/model/prompts.hpp"
#include "judge/model/word_rules.hpp"
#include "support/strings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto languages = gavel::config::load_languages(std::nullopt);
    const std::string input{reinterpret_cast<const char*>(data), size};
    const gavel::problems::Definition rules{.forbidden_words = {"sorted", ".sort"}, .required_words = {"for"}};
    for (const char* language : {"c", "python3"}) {
        std::ignore = gavel::broken_word_rules(rules, {language, input}, languages);
    }
    std::ignore = gavel::may_prompt(input);

    gavel::TypedRun run;
    for (std::string_view rest = input; !rest.empty();) {
        run.reads.push_back({.printed = std::string{gavel::take_until(rest, "|")}});
    }
    const auto prompts = run.reads_prompted_by(gavel::prompt_wordings({run}, input));
    if (run.printed_without(prompts).size() + prompts.size() > run.printed_without({}).size()) {
        std::abort();
    }
    return 0;
}
