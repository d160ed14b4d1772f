// What keeps stored data safe: migrations, checkpoints, and JSON from other releases.
#include <gmock/gmock.h>
#include <sqlite3.h>
#include <unistd.h>

#include "judge/model/json.hpp"
#include "judge/store/migrations.hpp"
#include "tests/support/test_app.hpp"

namespace gavel::tests {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct Migration : testing::Test, TestApp {
    Migration() {
        add_problem("sum");
        submit(add_user("ada"), "sum");
    }

    void apply(std::string_view script) {
        auto scripts = store::migration_files();
        scripts["999-next.sql"] = script;
        store::migrate(app.db(), scripts);
    }

    int value_of(const std::string& sql) { return app.db().first(store::column<int>, sql).value(); }
};

TEST_F(Migration, RebuildsAParentTableAndKeepsItsChildren) {
    apply(R"(CREATE TABLE next (hash TEXT PRIMARY KEY, size INTEGER, stored_at INTEGER NOT NULL, extra) WITHOUT ROWID;
             INSERT INTO next SELECT hash, size, stored_at, 7 FROM contents;
             DROP TABLE contents;
             ALTER TABLE next RENAME TO contents;)");
    EXPECT_EQ(value_of("SELECT count(*) FROM contents WHERE extra = 7"), 4);
    EXPECT_EQ(value_of("SELECT count(*) FROM chunks"), 4);
    EXPECT_EQ(value_of("SELECT count(*) FROM problem_contents"), 4);
    EXPECT_EQ(value_of("PRAGMA foreign_keys"), 1);
    EXPECT_EQ(value_of("PRAGMA user_version"), store::latest_format() + 1);
}

TEST_F(Migration, ChangesNothingWhenRowsOrParentsWouldBeLost) {
    EXPECT_THAT([&] { apply("DELETE FROM problem_contents"); },
                ThrowsMessage<std::runtime_error>(HasSubstr("lose rows of problem_contents")));
    EXPECT_THAT([&] { apply("UPDATE users SET id = id + 1"); },
                ThrowsMessage<std::runtime_error>(HasSubstr("without their parents")));
    EXPECT_EQ(value_of("SELECT count(*) FROM problem_contents"), 4);
    EXPECT_EQ(value_of("SELECT count(*) FROM submissions JOIN users ON users.id = user"), 1);
    EXPECT_EQ(value_of("PRAGMA foreign_keys"), 1);
    EXPECT_EQ(value_of("PRAGMA user_version"), store::latest_format());
}

// In WAL mode only a checkpoint writes to the database file. At each such write, this tries to become a writer.
class CheckpointSpy {
public:
    explicit CheckpointSpy(const std::filesystem::path& file) : file_{file} {
        sqlite3_open(file.c_str(), &rival_);
        current = this;
        vfs_->xSetSystemCall(vfs_, "pwrite64", reinterpret_cast<sqlite3_syscall_ptr>(write_at));
    }
    CheckpointSpy(const CheckpointSpy&) = delete;
    CheckpointSpy& operator=(const CheckpointSpy&) = delete;
    ~CheckpointSpy() {
        vfs_->xSetSystemCall(vfs_, "pwrite64", nullptr);
        sqlite3_close(rival_);
    }

    int writes = 0;
    int beside_a_writer = 0;

private:
    static ssize_t write_at(int descriptor, const void* bytes, std::size_t count, off_t offset) {
        if (std::filesystem::equivalent(fmt::format("/proc/self/fd/{}", descriptor), current->file_)) {
            ++current->writes;
            current->beside_a_writer +=
                sqlite3_exec(current->rival_, "BEGIN IMMEDIATE; ROLLBACK", nullptr, nullptr, nullptr) != SQLITE_BUSY;
        }
        return ::pwrite(descriptor, bytes, count, offset);
    }

    static inline CheckpointSpy* current = nullptr;
    sqlite3_vfs* vfs_ = sqlite3_vfs_find(nullptr);
    std::filesystem::path file_;
    sqlite3* rival_ = nullptr;
};

TEST(Checkpoints, KeepTheLogShortAndNeverRunBesideAWriter) {
    TestApp site;
    const auto file = service::database_file(site.app.settings);
    CheckpointSpy spy{file};
    site.app.db().run_script("CREATE TABLE bulk (bytes)");
    for (int megabytes = 0; megabytes < 20; ++megabytes) {
        site.app.db().execute("INSERT INTO bulk VALUES (zeroblob(1000000))");
        ASSERT_LT(std::filesystem::file_size(file.string() + "-wal"), mib(6).bytes);
    }
    EXPECT_GT(spy.writes, 3000);
    EXPECT_EQ(spy.beside_a_writer, 0);
}

TEST(StoredJson, GivesMissingMembersTheirDefaultsAndPassesOverUnknownOnes) {
    const auto task = decode<Task>(R"({"definition": {"title": "Sum", "later": [1], "groups": [{"name": "a"}]}})");
    EXPECT_EQ(task.definition.title, "Sum");
    EXPECT_EQ(task.definition.memory_limit, mib(256));
    EXPECT_EQ(task.definition.groups.at(0).name, "a");
    EXPECT_THAT(task.tests, testing::IsEmpty());
    EXPECT_ANY_THROW(std::ignore = decode<Task>(R"({"tests": 3})"));
}

}  // namespace
}  // namespace gavel::tests
