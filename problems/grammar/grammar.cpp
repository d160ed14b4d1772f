#include "problems/grammar/grammar.hpp"

#include "problems/grammar/generate/generator.hpp"
#include "problems/grammar/language/reader.hpp"
#include "support/text.hpp"

namespace gavel::problems {

Grammar Grammar::parse(std::string_view checktestdata) {
    if (checktestdata.size() > longest_text) {
        throw Refused{refuse(Refusal::Kind::too_large, "A grammar may have at most {0} KB.", longest_text >> 10)};
    }
    checktestdata = without_byte_order_mark(checktestdata);
    return Grammar{std::make_shared<const grammar::Program>(grammar::parse_program(checktestdata))};
}

const std::string& Grammar::text() const {
    return program_->text;
}

std::optional<Message> Grammar::fault_in(std::string_view input) const {
    if (is_valid_to_the_byte(input)) {
        return std::nullopt;
    }
    return grammar::read_input(*program_, grammar::tidied(input), grammar::Strictness::lenient).fault;
}

bool Grammar::is_valid_to_the_byte(std::string_view input) const {
    return !grammar::read_input(*program_, input, grammar::Strictness::exact).fault;
}

bool Grammar::could_generate(std::string_view input) const {
    return !grammar::read_input(*program_, input, grammar::Strictness::narrow).fault;
}

std::optional<std::string> Grammar::generate(std::uint64_t seed, Size size, Values values) const {
    return grammar::generate_input(*program_, seed, size, values).input;
}

bool Grammar::is_too_slow() const {
    const auto runs_out = [&](std::uint64_t seed) {
        return grammar::generate_input(*program_, seed, Size::small, Values::any).out_of_steps;
    };
    return runs_out(1) && runs_out(2);
}

}  // namespace gavel::problems
