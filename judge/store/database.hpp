// One connection to the SQLite file, with typed parameters and columns. For one thread at a time.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "judge/model/hash.hpp"
#include "judge/model/time.hpp"
#include "judge/model/verdict.hpp"
#include "judge/store/changes.hpp"
#include "support/byte_size.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace gavel::store {

struct Release {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
};

// Binds as a BLOB rather than as text.
struct Bytes {
    std::string_view bytes;
};

// A statement with its parameters bound, and a cursor over its rows. Times and durations are stored in
// milliseconds, verdicts by their codes, and other enums by their numbers.
class Rows {
public:
    using Prepared = std::unique_ptr<sqlite3_stmt, Release>;

    Rows(sqlite3* connection, std::string_view sql, Prepared& cached);
    Rows(Rows&& other) noexcept;
    ~Rows();

    [[nodiscard]] bool next();

    // Reads the row's next column as whatever type it is assigned to. A string_view lasts until the next row.
    template <typename... Ts>
    void read(Ts&... values) {
        (take(values), ...);
    }
    template <typename T>
    [[nodiscard]] T get() {
        T value{};
        take(value);
        return value;
    }

    template <typename T>
    void bind(const T& value) {
        if constexpr (std::is_same_v<T, Verdict>) {
            bind_text(code_of(value));
        } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
            bind_integer(static_cast<std::int64_t>(value));
        } else if constexpr (std::is_floating_point_v<T>) {
            bind_real(value);
        } else if constexpr (std::is_same_v<T, Time>) {
            bind(value.time_since_epoch());
        } else if constexpr (std::is_convertible_v<T, std::chrono::milliseconds>) {
            bind(std::chrono::milliseconds{value}.count());
        } else if constexpr (std::is_same_v<T, ByteSize>) {
            bind(value.bytes);
        } else if constexpr (std::is_same_v<T, Hash>) {
            bind_text(value.hex);
        } else if constexpr (std::is_same_v<T, Bytes>) {
            bind_blob(value.bytes);
        } else if constexpr (requires { value.has_value(); }) {
            value ? bind(*value) : bind_null();
        } else {
            bind_text(value);
        }
    }

private:
    template <typename T>
    void take(T& value) {
        if constexpr (std::is_same_v<T, Verdict>) {
            value = verdict_from(take_text()).value();
        } else if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
            value = static_cast<T>(take_integer());
        } else if constexpr (std::is_floating_point_v<T>) {
            value = take_real();
        } else if constexpr (std::is_same_v<T, Time>) {
            value = Time{get<std::chrono::milliseconds>()};
        } else if constexpr (std::is_convertible_v<T, std::chrono::milliseconds>) {
            value = std::chrono::duration_cast<T>(std::chrono::milliseconds{take_integer()});
        } else if constexpr (std::is_same_v<T, ByteSize>) {
            take(value.bytes);
        } else if constexpr (std::is_same_v<T, Hash>) {
            take(value.hex);
        } else if constexpr (requires { value.has_value(); }) {
            take_null() ? value.reset() : take(value.emplace());
        } else {
            value = take_text();
        }
    }

    void check(int code) const;
    void bind_integer(std::int64_t value);
    void bind_real(double value);
    void bind_text(std::string_view value);
    void bind_blob(std::string_view value);
    void bind_null();
    std::int64_t take_integer();
    double take_real();
    std::string_view take_text();
    bool take_null();

    Prepared statement_;
    Prepared& cached_;
    int parameter_ = 0;
    int column_ = 0;
};

// Every method throws Unavailable for a full disk or a lock that is held too long.
class Database {
public:
    // Sharing takes a file of 32 KiB beside the database, so only a connection that is alone opens on a full disk.
    enum class Access { shared, alone };

    explicit Database(const std::filesystem::path& file, std::function<void()> on_commit = {},
                      Access access = Access::shared);
    ~Database();

    // Each text is prepared once and kept, so values belong in parameters.
    template <typename... Args>
    [[nodiscard]] Rows query(std::string_view sql, const Args&... parameters) {
        Rows rows = prepare(sql);
        (rows.bind(parameters), ...);
        return rows;
    }

    // Returns how many rows it changed.
    template <typename... Args>
    int execute(std::string_view sql, const Args&... parameters) {
        for (Rows rows = query(sql, parameters...); rows.next();) {
        }
        return changed_rows();
    }

    template <typename Id, typename... Args>
    [[nodiscard]] Id insert(std::string_view sql, const Args&... parameters) {
        execute(sql, parameters...);
        return static_cast<Id>(last_row_id());
    }

    // The first row, or all rows, each passed through `read`.
    template <typename Read, typename... Args>
    [[nodiscard]] auto first(Read read, std::string_view sql, const Args&... parameters) {
        Rows rows = query(sql, parameters...);
        return rows.next() ? std::optional{read(rows)} : std::nullopt;
    }
    template <typename Read, typename... Args>
    [[nodiscard]] auto all(Read read, std::string_view sql, const Args&... parameters) {
        std::vector<std::invoke_result_t<Read, Rows&>> items;
        for (Rows rows = query(sql, parameters...); rows.next();) {
            items.push_back(read(rows));
        }
        return items;
    }

    // Several statements without parameters.
    void run_script(const std::string& sql);

private:
    friend class Precondition;
    friend class Transaction;

    Rows prepare(std::string_view sql);
    int changed_rows();
    std::int64_t last_row_id();

    std::unique_ptr<sqlite3, Release> connection_;
    std::map<std::string, Rows::Prepared, std::less<>> prepared_;
    std::function<void()> on_commit_;
    std::function<void()> precondition_;
};

// A reader for first() and all() that takes a single column.
template <typename T>
T column(Rows& row) {
    return row.get<T>();
}

// Rolls back unless committed. Inside another transaction it is a savepoint of that one.
class Transaction {
public:
    enum class Mode { write, read };  // Reading takes no lock, and sees one moment's state.

    explicit Transaction(Database& db, Mode mode = Mode::write);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    void roll_back() noexcept;

    Database& db_;
    bool nested_;
    bool open_ = true;
    std::optional<Serial> checked_at_;  // The last change when a Precondition held.
};

// While it lives, the connection's writing transactions begin with `check`, under the write lock, and are given up if
// that throws. It is met by the first one that commits a change to a topic: a use case may store files before its
// change, and clean up after it. A connection has one at a time.
class Precondition {
public:
    Precondition(Database& db, std::function<void()> check) : db_{db} { db_.precondition_ = std::move(check); }
    ~Precondition() { db_.precondition_ = nullptr; }
    Precondition(const Precondition&) = delete;
    Precondition& operator=(const Precondition&) = delete;

private:
    Database& db_;
};

}  // namespace gavel::store
