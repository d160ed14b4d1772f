// How a command declares itself, and what it gets when it runs.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "config/settings.hpp"
#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::cli {

enum class Exit { success = 0, failed = 1, refused = 2 };

struct Parameter {
    enum class Kind { required, optional, list, flag };

    std::string name;  // "--option", or "POSITIONAL".
    Kind kind = Kind::required;
    std::string help;
    std::string value_name;  // Shown after an option.
};

// The arguments of one run, by parameter name. The global ones are among them.
class Invocation {
public:
    using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

    explicit Invocation(Values values);
    ~Invocation();

    [[nodiscard]] const std::vector<std::string>& list(std::string_view name) const;
    [[nodiscard]] const std::string& text(std::string_view name) const { return list(name).at(0); }
    [[nodiscard]] std::optional<std::string> option(std::string_view name) const;
    [[nodiscard]] bool flag(std::string_view name) const { return !list(name).empty(); }
    // Both throw Refused for a value that is no such number within the bounds.
    [[nodiscard]] std::optional<double> real(std::string_view name, double least, double most) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                      std::int64_t most) const;
    [[nodiscard]] bool json() const { return flag("--json"); }

    // May be changed until app() is first called.
    [[nodiscard]] config::Settings& settings() { return settings_; }
    // Opens the data directory, and sets it up if it is new.
    [[nodiscard]] service::App& app();

private:
    Values values_;
    config::Settings settings_;
    std::unique_ptr<service::App> app_;
};

struct Command {
    std::string name;  // One or two words.
    std::string summary;
    std::vector<Parameter> parameters;
    std::string example;  // Without "gavel ".
    std::function<Exit(Invocation&)> run;
};

}  // namespace gavel::cli
