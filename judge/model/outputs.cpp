#include "judge/model/outputs.hpp"

#include <algorithm>
#include <set>

#include "judge/model/main_file.hpp"
#include "judge/model/sent_files.hpp"
#include "support/refusal.hpp"
#include "support/strings.hpp"

namespace gavel {
namespace {

WantedOutput wanted_for(const Test& test) {
    if (const std::string& name = test.info.output_name; !name.empty()) {
        return {&test, name,
                name.starts_with("output") ? replaced(name, "output", "input") : without_extension(name) + ".in"};
    }
    const std::string stem = replaced(replaced(test.info.name, "secret/", ""), "/", "-");
    return {&test, stem + ".out", stem + ".in"};
}

// The name of each output, by every spelling that is taken for it, in lower case.
std::map<std::string, std::string> output_spellings(const std::vector<WantedOutput>& wanted) {
    std::map<std::string, std::string> names;
    for (const WantedOutput& output : wanted) {
        names[lower_case(output.name)] = output.name;
        if (output.name.ends_with(".out")) {
            for (const char* extension : {".ans", ".txt", ".out.txt"}) {
                names.emplace(lower_case(without_extension(output.name)) + extension, output.name);
            }
        }
    }
    return names;
}

Message names_of(const std::vector<WantedOutput>& wanted) {
    constexpr std::size_t most_listed = 3;
    if (wanted.size() > most_listed) {
        return say("{0} to {1}", wanted.front().name, wanted.back().name);
    }
    std::vector<Message> names;
    std::ranges::transform(wanted, std::back_inserter(names), [](const auto& one) { return as_message(one.name); });
    return joined(names, ", ");
}

}  // namespace

std::vector<WantedOutput> wanted_outputs(const Task& task) {
    const bool only_samples = std::ranges::all_of(task.tests, [](const Test& test) { return test.info.sample; });
    std::vector<WantedOutput> wanted;
    for (const Test& test : task.tests) {
        if (only_samples || !test.info.sample) {
            wanted.push_back(wanted_for(test));
        }
    }
    return wanted;
}

Source outputs_among(const SourceFiles& files, const Task& task, const std::vector<config::Language>& languages) {
    const std::vector<WantedOutput> wanted = wanted_outputs(task);
    const auto spellings = output_spellings(wanted);
    std::set<std::string> inputs;
    std::ranges::transform(wanted, std::inserter(inputs, inputs.end()),
                           [](auto& one) { return lower_case(one.input_name); });

    SourceFiles outputs;
    std::vector<std::string> unknown;
    for (const auto& [path, bytes] : files) {
        const std::string name = lower_case(base_name(path));
        if (const auto known = spellings.find(name); known != spellings.end()) {
            if (!outputs.emplace(known->second, bytes).second) {
                throw bad_input("Two of the files could be {0}. Leave one out.", known->second);
            }
        } else if (!inputs.contains(name) && !is_header_name(name) &&
                   config::language_of_file(languages, path) == nullptr) {
            unknown.push_back(path);
        }
    }
    if (wanted.size() == 1 && outputs.empty() && unknown.size() == 1) {
        outputs[wanted.front().name] = files.at(unknown.front());
    }
    const bool complete = std::ranges::all_of(wanted, [&](const auto& one) { return outputs.contains(one.name); });
    if (!complete && !unknown.empty() && !unknown.front().empty()) {
        throw bad_input("This task has no output named {0}. Rename that file or leave it out. The names are {1}.",
                        unknown.front(), names_of(wanted));
    }
    if (outputs.empty()) {
        throw bad_input("This task takes your outputs, not a program. Send them as files named {0}.", names_of(wanted));
    }
    auto first = outputs.extract(outputs.begin());
    return {std::string{outputs_language}, std::move(first.mapped()), first.key(), std::move(outputs)};
}

}  // namespace gavel
