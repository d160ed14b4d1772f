#include "problems/formats/table.hpp"

#include <algorithm>
#include <array>

#include "problems/formats/coderunner/reader.hpp"
#include "problems/formats/fps/reader.hpp"
#include "problems/formats/icpc/reader.hpp"
#include "problems/formats/judges.hpp"
#include "problems/formats/plain/reader.hpp"
#include "problems/formats/polygon/reader.hpp"

namespace gavel::problems {
namespace {

template <bool (*Recognise)(const Entry&), Package (*Read)(const Entry&)>
constexpr Format folder_format(bool marked = true) {
    return {.recognise = [](const Entry& entry) { return entry.is_folder() && Recognise(entry); },
            .read = [](const Entry& entry, const ProblemSink& sink) { sink.take(Read(entry)); },
            .marked = marked};
}

// The first that recognises an entry reads it.
constexpr std::array format_table{
    Format{fps::recognise, fps::read, fps::count},
    Format{coderunner::recognise, coderunner::read, coderunner::count},
    folder_format<hydro::recognise, hydro::read>(),
    folder_format<icpc::recognise, icpc::read>(),
    folder_format<polygon::recognise, polygon::read>(),
    folder_format<cms::recognise, cms::read>(),
    folder_format<tps::recognise, tps::read>(),
    folder_format<dmoj::recognise, dmoj::read>(),
    folder_format<uoj::recognise, uoj::read>(),
    folder_format<luogu::recognise, luogu::read>(),
    folder_format<plain::holds_tests, plain::read>(false),
};

}  // namespace

const Format* format_of(const Entry& entry, bool only_marked) {
    const auto* found = std::ranges::find_if(
        format_table, [&](const Format& row) { return (row.marked || !only_marked) && row.recognise(entry); });
    return found == format_table.end() ? nullptr : found;
}

}  // namespace gavel::problems
