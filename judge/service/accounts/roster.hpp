// Creating and updating many accounts from a spreadsheet. For admins, and for a teacher in her own class.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/user.hpp"
#include "judge/service/app.hpp"
#include "support/refusal.hpp"

namespace gavel::service {

// What a student needs to log in.
struct Slip {
    std::string name;
    std::string display_name;
    std::string class_name;
    std::string password;
};

struct RosterImport {
    std::size_t created = 0;
    std::size_t updated = 0;  // Those that were there already, changed or not.
    std::size_t teams = 0;    // Created or updated.
    std::vector<Slip> slips;  // For the passwords that were generated, which cannot be shown again.
    std::vector<std::string> unused_columns;
    std::vector<std::string> unused_sheets;
    // These hold user names.
    std::vector<std::string> unlisted;      // The class's students whom a platform's export lacks.
    std::vector<std::string> invited;       // Other teachers' students, who join when they accept.
    std::vector<std::string> left_alone;    // Such as the staff in Moodle's list of participants.
    std::vector<std::string> lost_records;  // Their address or an id was malformed, or is someone else's.
    // Where students have no passwords: those whom the school's provider cannot be matched with.
    std::vector<std::string> locked_out;
};

struct RosterOptions {
    std::string encoding;        // Any iconv name; empty for UTF-8.
    bool new_passwords = false;  // Generate one also for each existing student who has none in the roster.
    // A row that names an account which a visitor registered is refused, unless this says that it is the same person.
    bool merge = false;
    // So is a row whose name differs from the account's, or that has only the number of another class's student.
    bool rename = false;
    std::string prefix;  // Put before each user name, to keep apart classes that use the same numbers.
    // Everyone joins this class and leaves none. Without it, each moves to the class in their row, or joins
    // their sections.
    std::optional<ClassId> into;
    // Called after each password is hashed, on any thread but one call at a time.
    std::function<void(std::size_t done, std::size_t total)> on_progress;
};

// All or nothing: a refusal names the line. An existing user keeps the name, password, address and ids that the roster
// leaves empty. Each password takes a fifth of a second to hash, a few at a time, while the database stays unlocked.
RosterImport import_roster(App& app, const Viewer& admin, std::string_view bytes, const RosterOptions& options);

}  // namespace gavel::service
