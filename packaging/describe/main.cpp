// Writes the manual page and the completions into the folder that it is given.
#include <filesystem>

#include "judge/cli/commands.hpp"
#include "packaging/describe/descriptions.hpp"
#include "support/files.hpp"

int main(int argc, char** argv) {
    using namespace gavel;
    const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
    const auto commands = cli::all_commands({});
    write_file(folder / "gavel.1", packaging::manual_page(commands));
    write_file(folder / "gavel.bash", packaging::bash_completion(commands));
    write_file(folder / "_gavel", packaging::zsh_completion(commands));
}
