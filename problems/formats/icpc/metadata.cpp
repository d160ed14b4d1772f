// problem.yaml: the version, the kind of problem, its credit and its limits.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "problems/formats/icpc/context.hpp"
#include "problems/limits.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {
namespace {

void read_version(Context& context) {
    const std::string version = context.metadata["problem_format_version"].text();
    context.legacy = version.empty() || version == "legacy" || version == "legacy-icpc";
    if (!context.legacy && !version.starts_with("2023-07") && !version.starts_with("2025-09") && version != "draft") {
        throw bad_input(
            "problem.yaml: problem_format_version {0} is not supported; legacy, 2023-07-draft and 2025-09 are",
            version);
    }
    context.draft.format = "ICPC " + (context.legacy ? "legacy" : version);
}

void read_type(Context& context) {
    for (const char* key : {"type", "validation"}) {
        for (const std::string& word : context.metadata[key].words()) {
            const std::string type = lower_case(word);
            if (type == "scoring") {
                context.scoring = true;
            } else if (type == "interactive") {
                context.interactive = true;
            } else if (type == "submit-answer") {
                context.draft.definition.output_only = true;
            } else if (type == "multi-pass") {
                context.passes = context.metadata["limits"]["validation_passes"].count(2, limits::passes);
            } else if (type == "score") {
                context.checker_scores = true;
            } else if (type != "pass-fail" && type != "default" && type != "custom") {
                throw bad_input("problem.yaml: {0} `{1}` is not supported", key, word);
            }
        }
    }
    if (context.metadata["grading"].or_else(context.metadata["scoring"])["objective"].text() == "min") {
        throw bad_input("problem.yaml: a score to minimise (`objective: min`) is not supported");
    }
    if (context.root.find("static_validator")) {
        throw bad_input("static_validator/: static validators are not supported");
    }
}

double read_factor(const Setting& setting, double otherwise) {
    constexpr double largest = 1000;
    const double factor = setting.number().value_or(otherwise);
    if (factor < 1 || factor > largest) {
        throw bad_input("{0} must be between 1 and {1}", setting.where(), largest);
    }
    return factor;
}

void read_limits(Context& context) {
    Definition& definition = context.draft.definition;
    const Setting limits = context.metadata["limits"];
    context.draft.leave_out(
        limits.unknown_keys({"time_limit", "time_resolution", "time_multipliers", "time_multiplier",
                             "time_safety_margin", "memory", "output", "code", "compilation_time", "compilation_memory",
                             "validation_time", "validation_memory", "validation_output", "validation_passes"}));
    if (const Setting time = limits["time_limit"]) {
        definition.time_limit = time_limit_of(*time.number(), time.where());
    }
    if (const Setting step = limits["time_resolution"]) {
        definition.time_resolution = time_limit_of(*step.number(), step.where());
    }
    const Setting factors = limits["time_multipliers"];
    definition.time_multiplier =
        read_factor(factors["ac_to_time_limit"].or_else(limits["time_multiplier"]), context.legacy ? 5 : 2);
    definition.time_margin =
        read_factor(factors["time_limit_to_tle"].or_else(limits["time_safety_margin"]), context.legacy ? 2 : 1.5);

    // Authors who give no memory limit count on the one that the format calls typical.
    constexpr double typical_mebibytes = 2048;
    definition.memory_limit =
        size_limit_of(limits["memory"].number().value_or(typical_mebibytes), limits["memory"].where());
    if (const Setting output = limits["output"]) {
        definition.output_limit = size_limit_of(*output.number(), output.where());
    }

    // A limit this small is part of the task; a larger one only guards the judge.
    constexpr double golf_kibibytes = 32;
    if (limits["code"].number().value_or(golf_kibibytes) < golf_kibibytes) {
        throw bad_input("{0}: a limit on source size below {1} KB is not supported", limits["code"].where(),
                        golf_kibibytes);
    }
    for (const char* key : {"code", "compilation_time", "compilation_memory", "validation_time", "validation_memory",
                            "validation_output"}) {
        if (limits[key]) {
            context.draft.leave_out(say("{0} gives way to the judge's own limit.", limits[key].where()));
        }
    }
}

std::string names_in(const Setting& setting) {
    std::vector<std::string> names;
    for (const Setting& item : setting.items()) {
        const std::string name = item.is_map() ? item["name"].text() : item.text();
        const bool has_address = name.ends_with('>') && name.find('@') != std::string::npos;
        names.emplace_back(trimmed(has_address ? name.substr(0, name.rfind('<')) : name));
    }
    return fmt::to_string(fmt::join(names, ", "));
}

std::string credit_in(const Setting& metadata) {
    const Setting credits = metadata["credits"].or_else(metadata["author"]);
    const std::string license = metadata["license"].text();
    std::vector<std::string> parts{names_in(credits.is_map() ? credits["authors"] : credits),
                                   names_in(metadata["source"]), license == "unknown" ? "" : license};
    std::erase(parts, "");
    return fmt::to_string(fmt::join(parts, " · "));
}

void read_constants(Context& context) {
    for (const auto& [name, constant] : context.metadata["constants"].entries()) {
        context.constants[name] = context.constants[name + ".value"] =
            (constant.is_map() ? constant["value"] : constant).text();
        if (constant.is_map()) {
            for (const auto& [variant, value] : constant.entries()) {
                context.constants[name + "." + variant] = value.text();
            }
        }
        if (context.constants.size() > limits::value_length) {
            throw bad_input("problem.yaml has more than {0} constants", limits::value_length);
        }
    }
}

}  // namespace

void read_metadata(Context& context) {
    const Setting& metadata = context.metadata;
    read_version(context);
    read_type(context);
    read_limits(context);
    read_constants(context);
    context.draft.leave_out(metadata.unknown_keys({"problem_format_version",
                                                   "type",
                                                   "name",
                                                   "uuid",
                                                   "version",
                                                   "credits",
                                                   "author",
                                                   "source",
                                                   "source_url",
                                                   "license",
                                                   "rights_owner",
                                                   "limits",
                                                   "keywords",
                                                   "languages",
                                                   "constants",
                                                   "validation",
                                                   "validator_flags",
                                                   "grading",
                                                   "scoring",
                                                   "allow_file_writing",
                                                   "embargo_until"}));
    if (metadata["allow_file_writing"].is_true()) {
        throw bad_input("problem.yaml: allow_file_writing is not supported");
    }
    if (const Setting embargo = metadata["embargo_until"]) {
        context.draft.leave_out(
            say("The authors ask that the problem stay hidden until {0}; that is up to you.", embargo.text()));
    }

    Definition& definition = context.draft.definition;
    const Setting name = metadata["name"];
    definition.title = context.extras["title"].or_else(name.is_map() ? name["en"] : name).text();
    definition.source = credit_in(metadata);
    definition.tags = metadata["keywords"].words();
    definition.languages = metadata["languages"].words();
    std::erase(definition.languages, "all");
}

}  // namespace gavel::problems::icpc
