#include "config/settings.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gavel::tests {
namespace {

config::Settings settings_from(std::string_view text) {
    const TemporaryDirectory folder;
    write_file(folder.path() / "gavel.toml", text);
    return config::load_settings(folder.path() / "gavel.toml");
}

TEST(Settings, AFileFromWindowsChangesOnlyItsKeys) {
    const auto settings = settings_from("\xEF\xBB\xBF[server]\r\nlisten = \"[::1]:81\"\r\n");
    EXPECT_EQ(settings.listen.host, "::1");
    EXPECT_EQ(settings.listen.port, 81);
    EXPECT_EQ(settings.limits.source, kib(256));
}

TEST(Settings, MistakesNameTheirLine) {
    const std::map<std::string_view, std::string_view> cases{
        {"\nslot = 2", "line 2: unknown key 'slot'"},
        {"[limits]\n\nsource = 2", "line 3: unknown key 'limits.source'"},
        {"[limit]", "line 1: unknown key 'limit'"},
        {"slots = \"two\"", "line 1: bad value for 'slots': it must be a whole number"},
        {"[limits]\nconnections = 0", "line 2: bad value for 'limits.connections'"},
        {"[server]\nlisten = \"localhost:99999\"", "line 2: bad value for 'server.listen'"},
        {"\n\nslots 2", "line 3"},
    };
    for (const auto& mistake : cases) {
        EXPECT_THAT([&] { settings_from(mistake.first); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(std::string{mistake.second})));
    }
}

}  // namespace
}  // namespace gavel::tests
