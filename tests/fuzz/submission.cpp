// A submission's files, as a zip or as a bundle of named texts. They are refused with Refused, or else their names
// stay inside a folder and the main file is one of them.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "judge/model/main_file.hpp"
#include "judge/model/sent_files.hpp"
#include "support/refusal.hpp"
#include "tests/problems/bundle.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto languages = gavel::config::load_languages(std::nullopt);
    const std::string_view input{reinterpret_cast<const char*>(data), size};
    std::vector<gavel::SentFile> sent;
    if (input.starts_with("PK")) {
        sent.push_back({"files.zip", std::string{input}});
    } else {
        for (const auto& [name, text] : gavel::tests::unbundle(input)) {
            sent.push_back({name, text});
        }
    }
    const auto files = gavel::unless_refused([&] { return gavel::unpack(sent, gavel::kib(256)); });
    if (!files || files->size() == 1) {
        return 0;
    }
    const bool escapes = std::ranges::any_of(*files, [](const auto& file) {
        const std::filesystem::path path = file.first;
        return path.empty() || path.is_absolute() || path.lexically_normal() != path || *path.begin() == "..";
    });
    const auto main = gavel::unless_refused([&] { return gavel::find_main_file(*files, languages, "sum"); });
    if (escapes || (main && !main->empty() && !files->contains(*main))) {
        std::abort();
    }
    return 0;
}
