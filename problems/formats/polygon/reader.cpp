#include "problems/formats/polygon/reader.hpp"

#include <utility>

#include "problems/formats/fps/reader.hpp"
#include "problems/formats/polygon/parts.hpp"
#include "problems/names.hpp"

namespace gavel::problems::polygon {

bool recognise(const Entry& folder) {
    const auto file = folder.find("problem.xml");
    return file && !fps::recognise(*file);
}

Package read(const Entry& folder) {
    const Element problem = read_xml(folder.get("problem.xml"));
    if (problem.name != "problem") {
        throw bad_input("problem.xml is not from Polygon: it holds <{0}>, not <problem>", problem.name);
    }
    const Element& judging = problem["judging"];
    if (number_in(judging.attribute("run-count")).value_or(1) != 1 ||
        problem["assets"]["interactor"]["runs"]["run"].text == "2") {
        throw bad_input("problem.xml: problems that run a submission twice are not supported");
    }

    const std::string short_name = problem.attribute("short-name");
    Draft draft{folder.workspace(), short_name.empty() ? folder.name() : short_name, "Polygon"};
    draft.use_files(judging.attribute("input-file"), judging.attribute("output-file"));
    read_statements(draft, folder, problem);
    read_programs(draft, folder, problem);
    read_tests(draft, folder, problem);
    return std::move(draft).finish();
}

}  // namespace gavel::problems::polygon
