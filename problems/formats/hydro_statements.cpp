#include "problems/formats/hydro_statements.hpp"

#include <algorithm>
#include <map>

namespace gavel::problems::hydro {
namespace {

// Of problem.md, problem_zh_TW.md and the like. Empty when the name does not tell.
std::string language_in(const std::string& stem) {
    const std::string code =
        replaced(stem.substr(std::min(stem.size(), std::string_view{"problem_"}.size())), "_", "-");
    return code == "zh" ? "zh-CN" : code;
}

// Takes the blocks ```input1 and ```output1 out of the text, since the page shows samples itself.
std::string without_samples(std::string_view text, std::map<int, std::map<std::string, std::string>>& samples) {
    std::string kept;
    std::size_t heading = std::string::npos;  // Where the last line starts, if it is a heading.
    while (!text.empty()) {
        const std::string_view line = take_until(text, "\n");
        const std::string_view label = line.starts_with("```") ? trimmed(line.substr(3)) : "";
        const std::string side = label.starts_with("input") ? "input" : "output";
        const auto number = label.starts_with(side) ? parse_number<int>(label.substr(side.size())) : std::nullopt;
        if (!number) {
            heading = line.starts_with('#') ? kept.size() : trimmed(line).empty() ? heading : std::string::npos;
            kept.append(line).push_back('\n');
            continue;
        }
        kept.resize(std::min(kept.size(), std::exchange(heading, std::string::npos)));
        std::string& data = samples[*number][side];
        for (auto inner = take_until(text, "\n"); !inner.starts_with("```") && !(inner.empty() && text.empty());
             inner = take_until(text, "\n")) {
            data.append(inner).push_back('\n');
        }
    }
    return kept;
}

void add_examples(Draft& draft, std::map<int, std::map<std::string, std::string>>& samples) {
    if (samples.size() > limits::list_length) {
        throw bad_input("there are more than {0} tests", limits::list_length);
    }
    for (auto& [number, sides] : samples) {
        const std::string name = fmt::format("sample/{}", number);
        draft.definition.examples.push_back(
            {name, draft.add_bytes(name + ".in", sides["input"]), draft.add_bytes(name + ".out", sides["output"])});
    }
}

// Returns the text that it kept.
std::string add_markdown(Foreign& package, const std::string& key, std::string text, std::string language) {
    Draft& draft = package.draft;
    const std::string_view whole = trimmed(text);
    constexpr std::string_view embedded = "@[pdf](file://";
    if (lower_case(whole).starts_with(embedded) && whole.find(')') == whole.size() - 1) {
        const std::string_view name = whole.substr(embedded.size(), whole.find_first_of("?)") - embedded.size());
        if (const auto file = package.root.find(fmt::format("additional_file/{}", name));
            file && extension_of(name) == ".pdf") {
            draft.add_statement(*file, language.empty() ? language_of(draft.definition.title) : language, "");
            package.rest.erase(file->where());
            return "";
        }
    }
    std::map<int, std::map<std::string, std::string>> samples;
    text = replaced(replaced(without_samples(text, samples), "@[", "["), "file://", "");
    text = replaced(replaced(text, "?type=additional_file", ""), "(./", "(");
    if (draft.definition.examples.empty()) {
        add_examples(draft, samples);
    }
    draft.definition.statements.push_back(
        {.language = language.empty() ? language_of(text) : std::move(language), .file = draft.add_bytes(key, text)});
    return text;
}

}  // namespace

void read_statements(Foreign& package, const Setting& about) {
    Draft& draft = package.draft;
    Definition& definition = draft.definition;
    std::string texts;
    for (const Entry& file : package.root.children()) {
        const std::string stem = without_extension(file.name());
        const std::string extension = extension_of(file.name());
        if (file.is_folder() || !(stem == "problem" || stem.starts_with("problem_")) ||
            (extension != ".md" && extension != ".pdf")) {
            continue;
        }
        const std::string language = language_in(stem);
        if (extension == ".md") {
            texts += add_markdown(package, file.where(), file.text(limits::text_size), language);
        } else {
            draft.add_statement(file, language.empty() ? language_of(definition.title) : language, "");
        }
        auto& all = definition.statements;
        if (std::ranges::count(all, all.back().language, &Statement::language) > 1) {
            all.pop_back();
        } else {
            package.rest.erase(file.where());
        }
    }
    if (definition.statements.empty() && about["content"]) {
        texts = add_markdown(package, "content", about["content"].text(limits::settings_size.bytes), "");
    }
    for (const Entry& file : package.root.children_of("additional_file")) {
        if (!file.is_folder() && package.rest.erase(file.where()) > 0) {
            const bool used = texts.find(file.name()) != std::string::npos ||
                              texts.find(replaced(file.name(), " ", "%20")) != std::string::npos;
            (used ? definition.statement_files : definition.attachments)[file.name()] = draft.add(file);
        }
    }
    if (const auto editorials = package.root.children_of("solution"); !editorials.empty()) {
        const Entry& file = editorials.front();
        if (!file.is_folder() && !is_source_name(file.name())) {
            definition.editorial = draft.add_bytes(file.where(), file.text(limits::text_size));
            package.rest.erase(file.where());
        }
    }
}

}  // namespace gavel::problems::hydro
