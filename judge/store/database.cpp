#include "judge/store/database.hpp"

#include <sqlite3.h>

#include <stdexcept>

#include "judge/store/unavailable.hpp"

namespace gavel::store {
namespace {

constexpr std::chrono::milliseconds lock_patience = std::chrono::seconds{5};

void check_code(int code, sqlite3* connection) {
    switch (code) {
        case SQLITE_OK:
        case SQLITE_DONE:
            return;
        case SQLITE_BUSY:
            throw Unavailable{"the database is locked by another program"};
        case SQLITE_FULL:
            throw Unavailable{"the disk that holds the database is full"};
        case SQLITE_IOERR:
            throw Unavailable{"the disk that holds the database is full or failing"};
        default:
            throw std::runtime_error{sqlite3_errmsg(connection)};
    }
}

// SQLite takes a null pointer for NULL, and an empty view may hold one.
const char* never_null(std::string_view text) {
    return text.empty() ? "" : text.data();
}

// SQLite up to 3.51.2 can corrupt the database when one connection checkpoints while another starts the log anew (its
// "WAL-reset bug"). So this replaces the automatic checkpoint, and a second connection keeps all writers out meanwhile.
// SQLite calls it after each commit, when the write lock is free again. If it fails, the next commit tries.
int checkpoint_alone(void* /*unused*/, sqlite3* connection, const char* schema, int pages_in_log) {
    constexpr int most_pages_in_log = 1000;
    constexpr int patience_in_ms = 100;
    if (pages_in_log < most_pages_in_log) {
        return SQLITE_OK;
    }
    sqlite3* second = nullptr;
    const int opened =
        sqlite3_open_v2(sqlite3_db_filename(connection, schema), &second, SQLITE_OPEN_READWRITE, nullptr);
    const std::unique_ptr<sqlite3, Release> closing{second};
    if (opened == SQLITE_OK && sqlite3_busy_timeout(second, patience_in_ms) == SQLITE_OK &&
        sqlite3_exec(second, "BEGIN IMMEDIATE", nullptr, nullptr, nullptr) == SQLITE_OK) {
        sqlite3_wal_checkpoint_v2(connection, schema, SQLITE_CHECKPOINT_PASSIVE, nullptr, nullptr);
    }
    return SQLITE_OK;
}

}  // namespace

void Release::operator()(sqlite3* connection) const {
    sqlite3_close(connection);
}

void Release::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

// The statement leaves the cache while in use, so the same text can run inside its own loop.
Rows::Rows(sqlite3* connection, std::string_view sql, Prepared& cached)
    : statement_{std::move(cached)}, cached_{cached} {
    if (!statement_) {
        sqlite3_stmt* statement = nullptr;
        check_code(sqlite3_prepare_v2(connection, sql.data(), static_cast<int>(sql.size()), &statement, nullptr),
                   connection);
        statement_.reset(statement);
    }
}

Rows::Rows(Rows&& other) noexcept = default;

Rows::~Rows() {
    if (statement_) {
        sqlite3_reset(statement_.get());
        sqlite3_clear_bindings(statement_.get());  // Frees the copies of large parameters.
        cached_ = std::move(statement_);
    }
}

bool Rows::next() {
    column_ = 0;
    const int code = sqlite3_step(statement_.get());
    if (code != SQLITE_ROW) {
        check(code);
    }
    return code == SQLITE_ROW;
}

void Rows::check(int code) const {
    check_code(code, sqlite3_db_handle(statement_.get()));
}

void Rows::bind_integer(std::int64_t value) {
    check(sqlite3_bind_int64(statement_.get(), ++parameter_, value));
}

void Rows::bind_real(double value) {
    check(sqlite3_bind_double(statement_.get(), ++parameter_, value));
}

void Rows::bind_text(std::string_view value) {
    check(sqlite3_bind_text64(statement_.get(), ++parameter_, never_null(value), value.size(), SQLITE_TRANSIENT,
                              SQLITE_UTF8));
}

void Rows::bind_blob(std::string_view value) {
    check(sqlite3_bind_blob64(statement_.get(), ++parameter_, never_null(value), value.size(), SQLITE_TRANSIENT));
}

void Rows::bind_null() {
    check(sqlite3_bind_null(statement_.get(), ++parameter_));
}

std::int64_t Rows::take_integer() {
    return sqlite3_column_int64(statement_.get(), column_++);
}

double Rows::take_real() {
    return sqlite3_column_double(statement_.get(), column_++);
}

// One lookup instead of two. A column's value needs no lock, since the connection has none.
std::string_view Rows::take_text() {
    sqlite3_value* value = sqlite3_column_value(statement_.get(), column_++);
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(value));
    return {bytes, static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

bool Rows::take_null() {
    const bool null = sqlite3_column_type(statement_.get(), column_) == SQLITE_NULL;
    column_ += null ? 1 : 0;
    return null;
}

Database::Database(const std::filesystem::path& file, std::function<void()> on_commit, Access access)
    : on_commit_{std::move(on_commit)} {
    sqlite3* connection = nullptr;
    const int code = sqlite3_open_v2(file.c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    check_code(code, connection);
    sqlite3_busy_timeout(connection, static_cast<int>(lock_patience.count()));
    sqlite3_wal_hook(connection, checkpoint_alone, nullptr);
    if (access == Access::alone) {
        run_script("PRAGMA locking_mode = EXCLUSIVE");
    }
    // Every thread has a connection, so each keeps a small page cache and leaves the rest to the kernel's.
    run_script(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -512;"
        "PRAGMA journal_size_limit = 33554432");
}

Database::~Database() = default;

void Database::run_script(const std::string& sql) {
    check_code(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr), connection_.get());
}

Rows Database::prepare(std::string_view sql) {
    auto entry = prepared_.find(sql);
    if (entry == prepared_.end()) {
        entry = prepared_.emplace(sql, nullptr).first;
    }
    return {connection_.get(), sql, entry->second};
}

int Database::changed_rows() {
    return sqlite3_changes(connection_.get());
}

std::int64_t Database::last_row_id() {
    return sqlite3_last_insert_rowid(connection_.get());
}

// A writer takes its lock at the start: one that began by reading could only fail, not wait, when it came to write.
Transaction::Transaction(Database& db, Mode mode)
    : db_{db}, nested_{sqlite3_get_autocommit(db.connection_.get()) == 0} {
    db_.execute(nested_ ? "SAVEPOINT nested" : mode == Mode::write ? "BEGIN IMMEDIATE" : "BEGIN");
    if (db_.precondition_ && !nested_ && mode == Mode::write) {
        try {
            db_.precondition_();
            checked_at_ = last_change(db_);
        } catch (...) {
            roll_back();
            throw;
        }
    }
}

Transaction::~Transaction() {
    if (open_) {
        roll_back();
    }
}

void Transaction::roll_back() noexcept {
    try {
        db_.execute(nested_ ? "ROLLBACK TO nested" : "ROLLBACK");
        if (nested_) {
            db_.execute("RELEASE nested");
        }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
        // An error has already rolled the transaction back.
    }
}

void Transaction::commit() {
    const bool meets_precondition = checked_at_ && *checked_at_ != last_change(db_);
    db_.execute(nested_ ? "RELEASE nested" : "COMMIT");
    open_ = false;
    if (meets_precondition) {
        db_.precondition_ = nullptr;
    }
    if (!nested_ && db_.on_commit_) {
        db_.on_commit_();
    }
}

}  // namespace gavel::store
