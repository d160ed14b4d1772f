#include "judge/pipeline/harden/subjects.hpp"

#include <algorithm>
#include <set>

#include "judge/pipeline/explain/scanning.hpp"

namespace gavel::pipeline {
namespace {

constexpr int most_shared_builds = 4;

Build compile_text(Lab& lab, Sources sources, std::string text) {
    sources.files.begin()->second = std::move(text);
    return lab.compile(sources);
}

std::set<int> lines_with_errors(std::string_view log, const std::string& file) {
    std::set<int> numbers;
    for (const std::string_view line : lines_of(log)) {
        if (holds(line, "error: ") || holds(line, "required from here") || holds(line, "constant expression")) {
            numbers.insert(number_after(line, file + ":"));
        }
    }
    return numbers;
}

// Mutations on the lines that the compiler refuses are moved out, to be compiled one by one.
void build_shared(Lab& lab, Subject& subject) {
    for (int round = 0; round < most_shared_builds; ++round) {
        Build build = compile_text(lab, subject.sources, all_in_one(subject.text(), subject.shared));
        if (build.executable) {
            subject.original.program = std::make_shared<Executable>(std::move(*build.executable));
            return;
        }
        const std::set<int> refused = lines_with_errors(build.log, subject.sources.files.begin()->first);
        const auto moved = std::ranges::partition(
            subject.shared, [&](const Mutation& mutation) { return !refused.contains(mutation.line); });
        if (moved.empty()) {
            break;
        }
        subject.alone.insert(subject.alone.end(), moved.begin(), moved.end());
        subject.shared.erase(moved.begin(), moved.end());
    }
    subject.alone.insert(subject.alone.end(), subject.shared.begin(), subject.shared.end());
    subject.shared.clear();
}

}  // namespace

std::optional<Subject> prepare_subject(Lab& lab, const problems::Program& solution) {
    Subject subject{.name = solution.name};
    const config::Language* language = nullptr;
    lab.use([&](Workbench& bench) {
        subject.sources = bench.sources(lab.task(), solution);
        language = language_of(subject.sources, bench.environment().languages);
    });
    if (subject.sources.files.size() != 1 || language == nullptr || language->icpc_code != "cpp") {
        return std::nullopt;
    }
    Build plain = lab.compile(subject.sources);
    if (!plain.executable) {
        return std::nullopt;
    }
    subject.sources.language = plain.language;
    subject.original.program = std::make_shared<Executable>(std::move(*plain.executable));
    for (Mutation& mutation : mutations_of(subject.text())) {
        (mutation.form == Mutation::Form::alone ? subject.alone : subject.shared).push_back(std::move(mutation));
    }
    build_shared(lab, subject);
    return subject;
}

std::optional<Variant> compile_alone(Lab& lab, const Subject& subject, const Mutation& mutation) {
    Build build = compile_text(lab, subject.sources, mutated(subject.text(), mutation));
    if (!build.executable) {
        return std::nullopt;
    }
    return Variant{std::make_shared<Executable>(std::move(*build.executable))};
}

}  // namespace gavel::pipeline
