#include "judge/service/submissions/sent_source.hpp"

#include <algorithm>

#include "judge/model/main_file.hpp"
#include "judge/model/outputs.hpp"
#include "support/size_text.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

// A report or a picture is no part of a program. A source in UTF-16 is, and its compiler says what is wrong with it.
SourceFiles without_binary_files(SourceFiles files, const std::vector<config::Language>& languages) {
    std::erase_if(files, [&](const auto& file) {
        const auto& [name, bytes] = file;
        return (bytes.find('\0') != std::string::npos || bytes.starts_with("%PDF-")) && !is_header_name(name) &&
               config::language_of_file(languages, name) == nullptr;
    });
    return files;
}

void check_program_size(const SourceFiles& files, ByteSize limit) {
    if (files.size() > most_program_files) {
        throw Refused{refuse(Refusal::Kind::too_large, "A program may have at most {0} files.", most_program_files)};
    }
    if (total_size(files) > limit) {
        const auto largest = std::ranges::max_element(files, {}, [](const auto& file) { return file.second.size(); });
        throw Refused{refuse(Refusal::Kind::too_large,
                             "Together, the files are larger than the limit of {0}. The largest is {1}.",
                             size_text(limit), largest->first)};
    }
}

void check_reserved_names(const SourceFiles& files, const config::Language& language) {
    for (const auto& [name, bytes] : files) {
        const std::string top = name.substr(0, name.find('/'));
        if (top == language.product || language.files.contains(top) || top.starts_with("gavel_") ||
            top.starts_with("Gavel")) {
            throw bad_input("The judge needs the name {0} for itself. Give yours another.", top);
        }
    }
}

// `entry_point` is a path, a file's last name, or a class.
std::string named_main_file(const SourceFiles& files, const config::Language& language,
                            const std::string& entry_point) {
    const std::string main_class = entry_point.substr(entry_point.rfind('.') + 1);
    const auto found = std::ranges::find_if(files, [&](const auto& file) {
        const std::string name = base_name(file.first);
        return is_in_language(name, language) &&
               (file.first == entry_point || name == entry_point || without_extension(name) == main_class);
    });
    return found == files.end() ? "" : found->first;
}

std::string main_file_of(const SourceFiles& files, const std::vector<config::Language>& languages, const Draft& draft) {
    const config::Language* chosen = config::find_language(languages, draft.language);
    std::string main = chosen != nullptr ? named_main_file(files, *chosen, draft.entry_point) : "";
    if (main.empty()) {
        main = find_main_file(files, chosen != nullptr ? std::vector{*chosen} : languages, draft.problem);
    }
    if (main.empty()) {
        throw chosen != nullptr ? bad_input("None of the files is in {0}.", chosen->name)
                                : bad_input("None of the files is a program in a language that this judge knows.");
    }
    return main;
}

}  // namespace

SourceFiles unpack_sent(const config::Settings& settings, const std::vector<SentFile>& sent) {
    return unpack(sent, std::max(settings.limits.source, settings.limits.outputs));
}

std::string main_file_in(const config::Settings& settings, const std::vector<config::Language>& languages,
                         const SourceFiles& files, const ProblemId& problem) {
    const SourceFiles texts = without_binary_files(files, languages);
    check_program_size(texts, settings.limits.source);
    return find_main_file(texts, languages, problem);
}

Source program_in(const config::Settings& settings, const std::vector<config::Language>& languages,
                  const Draft& draft) {
    if (draft.files.empty()) {
        return source_of(settings, languages, draft);
    }
    SourceFiles files = draft.files.size() == 1 ? draft.files : without_binary_files(draft.files, languages);
    if (files.size() == 1) {
        const auto& [name, bytes] = *files.begin();
        return source_of(settings, languages, {.source = bytes, .language = draft.language, .file_name = name});
    }
    check_program_size(files, settings.limits.source);
    const std::string main = main_file_of(files, languages, draft);
    Source source =
        source_of(settings, languages, {.source = files.at(main), .language = draft.language, .file_name = main});
    check_reserved_names(files, *config::find_language(languages, source.language));
    files.erase(main);
    source.name = main;
    source.others = std::move(files);
    return source;
}

Source outputs_in(const config::Settings& settings, const std::vector<config::Language>& languages, const Task& task,
                  const Draft& draft) {
    SourceFiles files = draft.files;
    // Pasted text that comes with a language is a program.
    const bool pasted_program = draft.file_name.empty() && config::find_language(languages, draft.language) != nullptr;
    if (files.empty() && !draft.source.empty() && !pasted_program) {
        files[draft.file_name] = draft.source;
    }
    Source outputs = outputs_among(files, task, languages);
    if (total_size(outputs.others) + ByteSize{outputs.bytes.size()} > settings.limits.outputs) {
        throw Refused{refuse(Refusal::Kind::too_large,
                             "Together, the outputs are larger than the limit of {0}. Send a few at a time.",
                             size_text(settings.limits.outputs))};
    }
    return outputs;
}

}  // namespace gavel::service
