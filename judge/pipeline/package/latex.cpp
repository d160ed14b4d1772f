#include "judge/pipeline/package/latex.hpp"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "judge/pipeline/faults.hpp"
#include "judge/pipeline/package/latex_rules.hpp"
#include "judge/pipeline/runner.hpp"

namespace gavel::pipeline {
namespace {

constexpr sandbox::Limits converter_limits{.cpu_time = std::chrono::seconds{20},
                                           .wall_time = std::chrono::seconds{60},
                                           .memory = mib(1024),
                                           .output = mib(16)};
constexpr std::size_t most_figures = 50;

bool is_installed(const char* program) {
    return std::filesystem::exists(std::filesystem::path{"/usr/bin"} / program);
}

// Runs a converter on the statement's folder, and returns what it said.
sandbox::Outcome run_converter(Workbench& bench, const std::filesystem::path& folder, std::vector<std::string> command,
                               const std::filesystem::path& output) {
    return run_into_file(bench.slot(),
                         {.command = std::move(command),
                          .environment = {"TEXINPUTS=/in/statement/files"},
                          .limits = converter_limits,
                          .mounts = {{folder / "statement", "statement"}}},
                         output);
}

bool converted_cleanly(const sandbox::Outcome& outcome) {
    return outcome.ending == sandbox::Ending::exited && outcome.exit_code == 0;
}

void lay_out_statement(const std::filesystem::path& source, const StatementFiles& files,
                       const std::filesystem::path& top) {
    std::filesystem::create_directories(top / "files");
    for (const auto& [name, path] : files) {
        std::filesystem::create_directories((top / "files" / name).parent_path());
        std::filesystem::copy_file(path, top / "files" / name);
    }
    std::filesystem::copy_file(source, top / "problem.tex");
    write_file(top / "preamble.tex", latex_preamble);
    write_file(top / "filter.lua", latex_filter);
    share_with_sandbox(top);
}

// Returns what went wrong.
std::optional<std::string> draw_figure(Workbench& bench, const std::filesystem::path& folder, const std::string& pdf,
                                       StatementFiles& figures) {
    if (!is_installed("pdftocairo")) {
        return "its PDF figures are not shown: install poppler-utils and import it again";
    }
    if (figures.size() == most_figures) {
        return fmt::format("only its first {} PDF figures are shown", most_figures);
    }
    const auto picture = folder / fmt::format("{}.png", figures.size());
    const auto outcome = run_converter(
        bench, folder,
        {"pdftocairo", "-png", "-singlefile", "-cropbox", "-scale-to", "1400", "/in/statement/files/" + pdf, "-"},
        picture);
    if (!converted_cleanly(outcome)) {
        return fmt::format("the figure {} cannot be drawn: {}", pdf, brief(outcome.errors));
    }
    figures[pdf + ".png"] = picture;
    return std::nullopt;
}

}  // namespace

ConvertedStatement convert_latex(Workbench& bench, const std::string& name, const std::filesystem::path& source,
                                 const StatementFiles& files, const std::filesystem::path& folder) {
    if (!is_installed("pandoc")) {
        return {.notes = {name + " is shown as LaTeX source: install pandoc and import it again."}};
    }
    lay_out_statement(source, files, folder / "statement");
    ConvertedStatement converted{.markdown = folder / "statement.md"};
    const auto outcome = run_converter(
        bench, folder,
        {"pandoc", "--from=latex", "--to=commonmark+pipe_tables+strikeout+tex_math_dollars", "--wrap=none",
         "--lua-filter=/in/statement/filter.lua", "/in/statement/preamble.tex", "/in/statement/problem.tex"},
        *converted.markdown);
    if (!converted_cleanly(outcome)) {
        const std::string said = outcome.errors.empty() ? "it ran out of time or memory" : brief(outcome.errors);
        return {.notes = {fmt::format("{} is shown as LaTeX source, since pandoc cannot read it: {}", name, said)}};
    }

    std::set<std::string> losses;
    std::istringstream lines{outcome.errors};
    for (std::string kind, text; lines >> kind && std::getline(lines >> std::ws, text);) {
        if (kind == "note") {
            losses.insert(text);
        } else if (kind == "figure" && files.contains(text) && !converted.figures.contains(text + ".png")) {
            if (const auto failure = draw_figure(bench, folder, text, converted.figures)) {
                losses.insert(*failure);
            }
        }
    }
    if (read_file(source).find("\\begin{tikzpicture}") != std::string::npos) {
        losses.insert("TikZ drawings are not shown");
    }
    for (const std::string& loss : losses) {
        converted.notes.push_back(fmt::format("In {}, {}.", name, loss));
    }
    return converted;
}

}  // namespace gavel::pipeline
