#include "judge/store/database.hpp"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include "judge/store/unavailable.hpp"

namespace gavel::store {
namespace {

constexpr std::chrono::milliseconds lock_patience = std::chrono::seconds{5};

template <typename Call>
auto naming_outages(Call call) {
    try {
        return call();
    } catch (const SQLite::Exception& error) {
        switch (error.getErrorCode() & 0xff) {
            case SQLITE_BUSY:
                throw Unavailable{"the database is locked by another program"};
            case SQLITE_FULL:
                throw Unavailable{"the disk that holds the database is full"};
            case SQLITE_IOERR:
                throw Unavailable{"the disk that holds the database is full or failing"};
            default:
                throw;
        }
    }
}

// SQLite takes a null pointer for NULL, and an empty view may hold one.
const char* never_null(std::string_view text) {
    return text.empty() ? "" : text.data();
}

}  // namespace

// The statement leaves the cache while in use, so the same text can run inside its own loop.
Rows::Rows(SQLite::Database& connection, std::string_view sql, Prepared& cached)
    : statement_{std::move(cached)}, cached_{cached} {
    if (!statement_) {
        statement_ = naming_outages([&] { return std::make_unique<SQLite::Statement>(connection, std::string{sql}); });
    }
}

Rows::Rows(Rows&& other) noexcept = default;

Rows::~Rows() {
    if (statement_) {
        statement_->tryReset();
        // Frees the copies of large parameters.
        while (parameter_ > 0) {
            statement_->bind(parameter_--);
        }
        cached_ = std::move(statement_);
    }
}

bool Rows::next() {
    column_ = 0;
    return naming_outages([&] { return statement_->executeStep(); });
}

void Rows::bind_integer(std::int64_t value) {
    statement_->bind(parameter_ + 1, value);
    ++parameter_;
}

void Rows::bind_real(double value) {
    statement_->bind(parameter_ + 1, value);
    ++parameter_;
}

void Rows::bind_text(std::string_view value) {
    statement_->bind(parameter_ + 1, std::string{value});
    ++parameter_;
}

void Rows::bind_blob(std::string_view value) {
    statement_->bind(parameter_ + 1, never_null(value), static_cast<int>(value.size()));
    ++parameter_;
}

void Rows::bind_null() {
    statement_->bind(parameter_ + 1);
    ++parameter_;
}

std::int64_t Rows::take_integer() {
    return statement_->getColumn(column_++).getInt64();
}

double Rows::take_real() {
    return statement_->getColumn(column_++).getDouble();
}

std::string_view Rows::take_text() {
    const SQLite::Column value = statement_->getColumn(column_++);
    const auto* bytes = static_cast<const char*>(value.getBlob());
    return {bytes, static_cast<std::size_t>(value.getBytes())};
}

bool Rows::take_null() {
    const bool null = statement_->isColumnNull(column_);
    column_ += null ? 1 : 0;
    return null;
}

Database::Database(const std::filesystem::path& file, std::function<void()> on_commit)
    : connection_{std::make_unique<SQLite::Database>(file.string(),
                                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                                     static_cast<int>(lock_patience.count()))},
      on_commit_{std::move(on_commit)} {
    // Every thread has a connection, so each keeps a small page cache and leaves the rest to the kernel's.
    run_script(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -512;"
        "PRAGMA journal_size_limit = 33554432");
}

Database::~Database() = default;

void Database::run_script(const std::string& sql) {
    naming_outages([&] { return connection_->exec(sql); });
}

Rows Database::prepare(std::string_view sql) {
    auto entry = prepared_.find(sql);
    if (entry == prepared_.end()) {
        entry = prepared_.emplace(sql, nullptr).first;
    }
    return {*connection_, sql, entry->second};
}

int Database::changed_rows() {
    return connection_->getChanges();
}

std::int64_t Database::last_row_id() {
    return connection_->getLastInsertRowid();
}

// A writer takes its lock at the start: one that began by reading could only fail, not wait, when it came to write.
Transaction::Transaction(Database& db, Mode mode)
    : db_{db}, nested_{sqlite3_get_autocommit(db.connection_->getHandle()) == 0} {
    db_.execute(nested_ ? "SAVEPOINT nested" : mode == Mode::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
    if (!open_) {
        return;
    }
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
    db_.execute(nested_ ? "RELEASE nested" : "COMMIT");
    open_ = false;
    if (!nested_ && db_.on_commit_) {
        db_.on_commit_();
    }
}

}  // namespace gavel::store
