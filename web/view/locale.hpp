// The languages of the interface.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "support/message.hpp"

namespace gavel::web {

enum class Locale { en, zh_cn, zh_tw };

struct LocaleInfo {
    Locale locale;
    std::string_view tag;
    std::string_view own_name;
    std::string_view catalogue;  // Its folder under web/locales.
};

inline constexpr std::array<LocaleInfo, 3> locales{{{Locale::en, "en", "English", ""},
                                                    {Locale::zh_cn, "zh-CN", "简体中文", "zh_CN"},
                                                    {Locale::zh_tw, "zh-TW", "繁體中文", "zh_TW"}}};

[[nodiscard]] constexpr std::string_view tag_of(Locale locale) {
    return locales.at(static_cast<std::size_t>(locale)).tag;
}

// The locale that a reader of the language tag would want: zh-HK gives Traditional Chinese.
[[nodiscard]] std::optional<Locale> locale_from(std::string_view tag);
// By an Accept-Language header; English when it names none of ours.
[[nodiscard]] Locale preferred_locale(std::string_view accept_language);
// How well a text in the tagged language serves the reader. Lower is better.
[[nodiscard]] int distance(Locale reader, std::string_view tag);

// The English itself when it has no translation.
[[nodiscard]] std::string translate(Locale locale, std::string_view english);

}  // namespace gavel::web
