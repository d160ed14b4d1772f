#include "judge/cli/command.hpp"

#include <charconv>

#include "judge/cli/output.hpp"
#include "judge/cli/ownership.hpp"
#include "judge/cli/sentences.hpp"
#include "judge/service/problems/comparison_upgrade.hpp"
#include "judge/service/problems/packages/bundled.hpp"

namespace gavel::cli {
namespace {

constexpr int most_slots = 1024;

template <typename Number>
std::optional<Number> bounded_number(std::string_view name, const std::optional<std::string>& text, Number least,
                                     Number most) {
    if (!text) {
        return std::nullopt;
    }
    Number value{};
    const char* const end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, value);
    if (error == std::errc{} && stop == end && value >= least && value <= most) {
        return value;
    }
    throw bad_input("{} takes a {} from {} to {}, not '{}'.", name,
                    std::is_integral_v<Number> ? "whole number" : "number", least, most, *text);
}

}  // namespace

Invocation::Invocation(Values values)
    : values_{std::move(values)}, settings_{config::load_settings(option("--config"))} {
    settings_.data = option("--data").value_or(settings_.data);
    settings_.slots = static_cast<int>(integer("--slots", 0, most_slots).value_or(settings_.slots));
}

Invocation::~Invocation() {
    return_to_owner(settings_.data);
}

const std::vector<std::string>& Invocation::list(std::string_view name) const {
    static const std::vector<std::string> none;
    const auto found = values_.find(name);
    return found == values_.end() ? none : found->second;
}

std::optional<std::string> Invocation::option(std::string_view name) const {
    return flag(name) ? std::optional{text(name)} : std::nullopt;
}

std::optional<double> Invocation::real(std::string_view name, double least, double most) const {
    return bounded_number(name, option(name), least, most);
}

std::optional<std::int64_t> Invocation::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
    return bounded_number(name, option(name), least, most);
}

service::App& Invocation::app() {
    if (!app_) {
        require_access(settings_.data);
        app_ = std::make_unique<service::App>(settings_);
        service::install_bundled_problems(*app_, print_progress);
        service::upgrade_comparisons(*app_, print_progress);
        return_to_owner(settings_.data);
    }
    return *app_;
}

}  // namespace gavel::cli
