#include "web/view/assets.hpp"

#include "judge/model/hash.hpp"
#include "web/view/embedded.hpp"

namespace gavel::web {

const std::string& assets_version() {
    static const std::string version = [] {
        std::string summary;
        for (const auto& [name, bytes] : embedded_files()) {
            // A library's size tells its releases apart without paging all of it in.
            const bool library = name.starts_with("static/vendor/");
            summary.append(name).append(library ? std::to_string(bytes.size()) : hash_of(bytes).hex);
        }
        return hash_of(summary).hex.substr(0, 12);
    }();
    return version;
}

const std::string& assets_root() {
    static const std::string root = "/static/" + assets_version();
    return root;
}

std::optional<std::string_view> find_asset(std::string_view name) {
    static const std::string stylesheet = [] {
        std::string all{embedded_files().at("static/vendor/codemirror/lib/codemirror.css")};
        for (const auto& [path, bytes] : embedded_files()) {
            all += path.starts_with("static/css/") ? bytes : "";
        }
        return all;
    }();
    if (name == "app.css") {
        return stylesheet;
    }
    const auto found = embedded_files().find("static/" + std::string{name});
    return found == embedded_files().end() ? std::nullopt : std::optional{found->second};
}

}  // namespace gavel::web
