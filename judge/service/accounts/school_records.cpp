#include "judge/service/accounts/school_records.hpp"

#include "judge/sheets/roster.hpp"
#include "judge/store/users.hpp"
#include "support/strings.hpp"
#include "support/text.hpp"

namespace gavel::service {
namespace {

constexpr std::size_t longest_email_address = 254;
constexpr std::size_t longest_school_id = 100;

bool is_plain_cell(std::string_view text, std::size_t most_characters) {
    return !text.empty() && is_plain_line(text, most_characters) && text.find_first_of("=+-@' ") != 0 &&
           !text.starts_with(sheets::unreadable_cell);
}

}  // namespace

bool is_email_address(std::string_view text) {
    std::string_view domain = text;
    take_until(domain, "@");
    return is_plain_cell(text, longest_email_address) && text.find_first_of(" ,;:<>()\"") == std::string_view::npos &&
           !domain.empty() && domain.find('@') == std::string_view::npos;
}

bool is_school_id(std::string_view text) {
    return is_plain_cell(text, longest_school_id);
}

void check_school_record(App& app, const User& account) {
    const auto& school = account.school;
    if (!school.email.empty() && !is_email_address(school.email)) {
        throw bad_input("An e-mail address looks like ann@school.example, and has at most {0} characters.",
                        longest_email_address);
    }
    for (const auto* id : {&school.student_number, &school.platform_id}) {
        if (!id->empty() && !is_school_id(*id)) {
            throw bad_input("An id starts with a letter or a digit, and is one line of at most {0} characters.",
                            longest_school_id);
        }
    }
    if (const auto owner = store::find_user_by_email(app.db(), school.email); owner && owner->id != account.id) {
        throw Refused{refuse(Refusal::Kind::conflict, "The address {0} belongs to {1}.", school.email, owner->name)};
    }
}

}  // namespace gavel::service
