#include "problems/formats/icpc/reader.hpp"

#include <utility>

#include "problems/formats/icpc/context.hpp"
#include "problems/names.hpp"

namespace gavel::problems::icpc {

bool recognise(const Entry& folder) {
    return folder.find("problem.yaml") || folder.find("domjudge-problem.ini") || folder.find("data/secret");
}

Package read(const Entry& folder) {
    Context context{.root = folder, .draft = {folder.workspace(), folder.name(), "ICPC"}};
    context.metadata = context.settings(folder.find("problem.yaml"));
    context.extras = context.settings(folder.find("gavel.yaml"));
    context.draft.exact_line_ends = true;
    read_metadata(context);
    read_domjudge_settings(context);
    read_statements(context);
    read_programs(context);
    read_submissions(context);
    read_tests(context);
    read_own_rules(context);

    for (const char* unused : {"solution", "generators", "input_visualizer", "output_visualizer", "answer_validators",
                               "data/invalid_input", "data/invalid_output", "data/valid_output"}) {
        if (folder.find(unused) &&
            (unused != std::string_view{"solution"} || context.draft.definition.editorial.empty())) {
            context.draft.leave_out(say("{0}/ is not needed for judging.", unused));
        }
    }
    return std::move(context.draft).finish();
}

}  // namespace gavel::problems::icpc
