#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/model/json.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

struct Storage : testing::Test, TestApp {};

TEST_F(Storage, ContentComesBackExactlyAcrossChunks) {
    std::string bytes(700'001, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<char>(i * i >> 3);
    }
    const Hash hash = add_content(bytes);
    std::string streamed;
    store::stream_content(app.db(), hash, [&](std::string_view chunk) { streamed += chunk; });
    EXPECT_TRUE(streamed == bytes);
    EXPECT_TRUE(store::read_content(app.db(), hash, {300'000}, {262'000}) == bytes.substr(262'000, 300'000));
    EXPECT_EQ(store::read_content(app.db(), hash, mib(1), {700'000}), bytes.substr(700'000));
    EXPECT_EQ(store::read_content(app.db(), add_content(""), mib(1), {}), "");
}

TEST_F(Storage, OnlyUnusedContentIsDeletedAndOnlyAfterADay) {
    const Task task = add_problem("sum");
    const Hash unused = add_content("left by a failed import");
    store::delete_unused_contents(app.db(), now + std::chrono::hours{1});
    EXPECT_TRUE(store::has_content(app.db(), unused));
    store::delete_unused_contents(app.db(), now + std::chrono::days{2});
    EXPECT_FALSE(store::has_content(app.db(), unused));
    EXPECT_TRUE(store::has_content(app.db(), task.tests[0].input));
    EXPECT_TRUE(store::has_content(app.db(), task.tests[0].answer));
}

TEST_F(Storage, TheDataIsPrivateToItsOwner) {
    using std::filesystem::perms;
    EXPECT_EQ(std::filesystem::status(app.settings.data).permissions(), perms::owner_all);
    EXPECT_EQ(std::filesystem::status(app.settings.data / "gavel.db-wal").permissions(),
              perms::owner_read | perms::owner_write);
}

RC_GTEST_PROP(StoredJson, KeepsAnyBytes, (const std::string& bytes)) {
    for (const Message& log : {as_message(bytes), say("line {0}: {1}", bytes, say("killed"))}) {
        RC_ASSERT(decode<Result>(encode(Result{.compile_log = log})).compile_log == log);
    }
}

TEST(StoredJson, OpensTheSentencesOfEarlierFormats) {
    const auto result = decode<Result>(R"({"compile_log": "int a{0};", "tests": [{"detail": "killed"}], "error": ""})");
    EXPECT_EQ(result.compile_log.english(), "int a{0};");
    EXPECT_EQ(result.tests.at(0).detail.english(), "killed");
    EXPECT_TRUE(result.error.empty());
    EXPECT_EQ(decode<Message>(R"({"pattern": "signal {0}", "quotation": "",
                                  "arguments": [{"pattern": "", "arguments": [], "quotation": "9"}]})"),
              say("signal {0}", 9));
}

}  // namespace
}  // namespace gavel::tests
