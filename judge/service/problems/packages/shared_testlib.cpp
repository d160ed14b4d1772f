#include "judge/service/problems/packages/shared_testlib.hpp"

#include "judge/model/permissions.hpp"
#include "judge/service/admin_action.hpp"
#include "judge/store/options.hpp"
#include "problems/testlib.hpp"
#include "support/files.hpp"
#include "support/strings.hpp"

namespace gavel::service {
namespace {

constexpr std::string_view testlib_option = "testlib";

}  // namespace

std::optional<std::filesystem::path> shared_testlib(App& app, const std::filesystem::path& folder) {
    const auto text = store::option(app.db(), testlib_option);
    if (!text) {
        return std::nullopt;
    }
    write_file(folder / "shared-testlib.h", *text);
    return folder / "shared-testlib.h";
}

void adopt_testlib(App& app, const std::filesystem::path& file) {
    store::Transaction transaction{app.db()};
    if (!store::option(app.db(), testlib_option)) {
        store::set_option(app.db(), testlib_option, read_file(file));
    }
    transaction.commit();
}

void replace_testlib(App& app, const Viewer& admin, const std::filesystem::path& file) {
    if (!may(admin, Action::administer)) {
        throw Refused{refuse(Refusal::Kind::forbidden,
                             "Only an admin can give testlib.h for all problems. Put it beside your checker.")};
    }
    const bool usable = std::filesystem::is_regular_file(file) && problems::is_stock_testlib_file(file);
    const std::string text = usable ? read_file(file) : "";
    // Saving from GitHub's page, instead of the raw file, gives HTML.
    if (trimmed(text).empty() || trimmed(text).starts_with('<')) {
        throw bad_input(
            "{0} is not an unchanged testlib.h. Download the raw file from https://github.com/MikeMirzayanov/testlib.",
            file.filename().string());
    }
    as_admin_action(app, admin, "problem testlib", [&] { store::set_option(app.db(), testlib_option, text); });
}

}  // namespace gavel::service
