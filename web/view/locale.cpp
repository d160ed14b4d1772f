#include "web/view/locale.hpp"

#include <boost/locale/gnu_gettext.hpp>

#include <locale>
#include <vector>

#include "web/http/syntax.hpp"
#include "web/view/embedded.hpp"

namespace gavel::web {
namespace {

std::locale load_catalogue(std::string_view name) {
    const auto bytes = embedded_files().at("locales/" + std::string{name} + ".mo");
    boost::locale::gnu_gettext::messages_info info;
    info.encoding = "UTF-8";
    info.domains.emplace_back("gavel");
    info.paths.emplace_back("");
    info.callback = [bytes](const auto&, const auto&) { return std::vector<char>{bytes.begin(), bytes.end()}; };
    return {std::locale::classic(), boost::locale::gnu_gettext::create_messages_facet<char>(info)};
}

}  // namespace

std::optional<Locale> locale_from(std::string_view tag) {
    const auto lower = lower_case(tag);
    const auto language = lower.substr(0, lower.find_first_of("-_"));
    if (language != "zh") {
        return language == "en" ? std::optional{Locale::en} : std::nullopt;
    }
    const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
    return !has("hans") && (has("hant") || has("tw") || has("hk") || has("mo")) ? Locale::zh_tw : Locale::zh_cn;
}

Locale preferred_locale(std::string_view accept_language) {
    Locale best = Locale::en;
    double best_weight = 0;
    while (!accept_language.empty()) {
        const auto choice = http::parse_header_value(take_until(accept_language, ","));
        const auto weight = parse_number<double>(choice.parameters.get("q")).value_or(1);
        if (const auto locale = locale_from(choice.value); locale && weight > best_weight) {
            best = *locale;
            best_weight = weight;
        }
    }
    return best;
}

int distance(Locale reader, std::string_view tag) {
    const auto text = locale_from(tag);
    if (!text) {
        return 3;
    }
    const bool both_chinese = reader != Locale::en && text != Locale::en;
    return text == reader ? 0 : both_chinese ? 1 : 2;
}

std::string translate(Locale locale, std::string_view english) {
    static const auto catalogues = [] {
        std::vector<std::locale> loaded;
        loaded.reserve(locales.size());
        for (const auto& info : locales) {
            loaded.push_back(info.catalogue.empty() ? std::locale::classic() : load_catalogue(info.catalogue));
        }
        return loaded;
    }();
    std::string key{english};
    if (locale == Locale::en || key.empty()) {
        return key;
    }
    const auto& catalogue = catalogues.at(static_cast<std::size_t>(locale));
    const char* found = std::use_facet<boost::locale::message_format<char>>(catalogue).get(0, nullptr, key.c_str());
    return found != nullptr ? found : key;
}

}  // namespace gavel::web
