// A recording, which the recorded program may have forged, and the same text as that program's source.
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "judge/explain/record/loops.hpp"
#include "judge/explain/record/recording_format.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gavel;
    const std::string text{data, data + size};
    const explain::Recording recording = explain::read_recording(text);
    if (!recording.steps.empty() && recording.steps.back().printed > recording.output.size()) {
        std::abort();
    }
    std::ignore = recording.unread(text);
    if (recording.loop) {
        for (const Syntax syntax : {Syntax::c_like, Syntax::python}) {
            const explain::Loop loop{text, syntax, *recording.loop};
            std::ignore =
                std::tuple{loop.condition(), loop.unchanging_values(recording), loop.depends_on(*recording.loop)};
        }
    }
    return 0;
}
