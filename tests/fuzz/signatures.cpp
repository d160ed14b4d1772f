// A source, as a solution and as a submission: any bytes give some signatures and a driver.
#include "judge/pipeline/calls/signatures.hpp"

#include <cstdint>
#include <string_view>
#include <tuple>

#include "judge/pipeline/calls/dispatch.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gavel::pipeline;
    const std::string_view source{reinterpret_cast<const char*>(data), size};
    std::ignore = signatures_in_python(source);
    std::ignore = signatures_in_c_like(source, "java");
    for (const char* language : {"c", "cpp"}) {
        std::ignore = c_driver_for({language, signatures_in_c_like(source, language)}, source);
    }
    return 0;
}
