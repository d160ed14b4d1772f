#include "problems/writing/export.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <fmt/core.h>

#include <array>
#include <chrono>
#include <numeric>

namespace gavel::problems {
namespace writing {
namespace {

// yaml-cpp would write 0.1 with seventeen digits.
std::string in_seconds(std::chrono::milliseconds time) {
    return fmt::format("{}", std::chrono::duration<double>{time}.count());
}

YAML::Node limits_of(const Definition& definition) {
    YAML::Node limits;
    auto resolution = definition.time_resolution;
    if (definition.time_limit) {
        limits["time_limit"] = in_seconds(*definition.time_limit);
        resolution = std::chrono::milliseconds{std::gcd(definition.time_limit->count(), resolution.count())};
    }
    limits["time_resolution"] = in_seconds(resolution);
    limits["time_multipliers"]["ac_to_time_limit"] = fmt::format("{}", definition.time_multiplier);
    limits["time_multipliers"]["time_limit_to_tle"] = fmt::format("{}", definition.time_margin);
    limits["memory"] = definition.memory_limit.in_mib();
    limits["output"] = definition.output_limit.in_mib();
    if (definition.checker && definition.checker->passes > 1) {
        limits["validation_passes"] = definition.checker->passes;
    }
    return limits;
}

void write_metadata(Export& out) {
    const Definition& definition = out.package.definition;
    YAML::Node metadata;
    metadata["problem_format_version"] = "2025-09";
    metadata["type"].push_back(definition.groups.empty() ? "pass-fail" : "scoring");
    if (is_interactive(definition)) {
        metadata["type"].push_back("interactive");
    }
    if (definition.output_only) {
        metadata["type"].push_back("submit-answer");
    }
    if (definition.checker && definition.checker->passes > 1) {
        metadata["type"].push_back("multi-pass");
    }
    for (const Statement& statement : definition.statements) {
        metadata["name"][statement.language] = statement.title;
    }
    if (definition.statements.empty()) {
        metadata["name"] = definition.title;
    } else if (definition.statements.front().title != definition.title) {
        out.extras["title"] = definition.title;
    }
    // The same for every export of a problem, so that other judges see an update.
    metadata["uuid"] = to_string(boost::uuids::name_generator_sha1{boost::uuids::ns::url()}("gavel:" + out.package.id));
    if (!definition.source.empty()) {
        metadata["source"] = definition.source;
    }
    if (!definition.tags.empty()) {
        metadata["keywords"] = definition.tags;
    }
    if (definition.difficulty > 0) {
        out.extras["difficulty"] = definition.difficulty;
    }
    if (!definition.input_file.empty() || !definition.output_file.empty()) {
        out.extras["input_file"] = definition.input_file;
        out.extras["output_file"] = definition.output_file;
        out.warnings.push_back(say("On other judges, programs will use standard input and output, not files."));
    }
    metadata["limits"] = limits_of(definition);
    if (!definition.languages.empty()) {
        metadata["languages"] = definition.languages;
    }
    out.add_yaml("problem.yaml", metadata);
}

void write_statements(Export& out) {
    const Definition& definition = out.package.definition;
    out.add_folder("statement", definition.statement_files);
    out.add_folder("attachments", definition.attachments);
    if (!definition.editorial.empty()) {
        out.add_file(fmt::format("solution/solution.{}.md",
                                 definition.statements.empty() ? "en" : definition.statements.front().language),
                     definition.editorial);
    }
    for (const Statement& statement : definition.statements) {
        constexpr std::array extensions{"md", "html", "tex", "pdf"};  // In the order of StatementFormat.
        out.add_file(fmt::format("statement/problem.{}.{}", statement.language,
                                 extensions.at(static_cast<std::size_t>(statement.format))),
                     statement.file);
    }
}

}  // namespace
}  // namespace writing

std::vector<Message> write_package(const Package& package, const std::filesystem::path& destination) {
    writing::Export out{.package = package};
    writing::write_metadata(out);
    writing::write_statements(out);
    writing::write_programs(out);
    writing::write_tests(out);
    writing::write_own_rules(out);
    if (out.extras.size() > 0) {
        out.add_yaml("gavel.yaml", out.extras);
    }
    writing::save(out.layout, destination);
    return out.warnings;
}

}  // namespace gavel::problems
