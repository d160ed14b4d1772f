#include "web/view/template.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "support/text.hpp"
#include "web/http/syntax.hpp"
#include "web/view/embedded.hpp"
#include "web/view/moments.hpp"

namespace gavel::web {
namespace {

using Node = Template::Node;

std::string template_source(std::string_view name) {
    const auto found = embedded_files().find(fmt::format("templates/{}.html", name));
    if (found == embedded_files().end()) {
        throw std::logic_error{fmt::format("there is no template {}", name)};
    }
    std::string unindented;
    for (auto rest = found->second; !rest.empty();) {
        unindented.append(trimmed(take_until(rest, "\n"))).append(rest.empty() ? "" : "\n");
    }
    return unindented;
}

void add_text(std::string_view text, std::vector<Node>& nodes) {
    if (nodes.empty() || nodes.back().kind != Node::Kind::text) {
        nodes.emplace_back();
    }
    nodes.back().text += text;
}

std::string_view take_through(std::string_view& text, std::string_view end) {
    if (text.find(end) == std::string_view::npos) {
        throw std::logic_error{fmt::format("a template lacks {} after: {:.60}", end, text)};
    }
    return take_until(text, end);
}

// Takes from `text` up to the end of the section, or all of it when there is no section. Returns the rest.
std::string_view compile(std::string_view text, Locale locale, std::vector<Node>& nodes,
                         std::string_view section = {}) {
    while (text.find("{{") != std::string_view::npos) {
        add_text(take_until(text, "{{"), nodes);
        const auto tag = take_through(text, text.starts_with('{') ? "}}}" : "}}");
        const std::string key{tag.substr(tag.find_first_of("{#^/>") == 0 ? 1 : 0)};
        if (tag == "#t") {
            compile(translate(locale, take_through(text, "{{/t}}")), locale, nodes);
        } else if (tag.starts_with('>')) {
            compile(template_source(key), locale, nodes);
        } else if (tag.starts_with('#') || tag.starts_with('^')) {
            nodes.push_back({.kind = tag.starts_with('#') ? Node::Kind::section : Node::Kind::inverted, .text = key});
            text = compile(text, locale, nodes.back().children, key);
        } else if (tag.starts_with('/') && key == section) {
            return text;
        } else if (tag.starts_with('/')) {
            throw std::logic_error{fmt::format("a template ends the section {} out of turn", key)};
        } else if (!tag.starts_with('!')) {
            nodes.push_back({.kind = tag.starts_with('{') ? Node::Kind::raw : Node::Kind::escaped, .text = key});
        }
    }
    if (!section.empty()) {
        throw std::logic_error{fmt::format("a template does not end the section {}", section)};
    }
    add_text(text, nodes);
    return {};
}

bool is_truthy(const boost::json::value& value) {
    if (value.is_number()) {
        return value.to_number<double>() != 0;
    }
    return !(value.is_null() || (value.is_bool() && !value.get_bool()) ||
             (value.is_string() && value.get_string().empty()) || (value.is_array() && value.get_array().empty()));
}

class Renderer {
public:
    Renderer(const Data& data, const Data& common, Locale locale) : locale_{locale}, scopes_{&common, &data} {}

    void render(const std::vector<Node>& nodes) {
        for (const auto& node : nodes) {
            if (node.kind == Node::Kind::text) {
                html += node.text;
                continue;
            }
            const auto& value = look_up(node.text);
            if (node.kind == Node::Kind::escaped || node.kind == Node::Kind::raw) {
                write(node, value);
            } else if (node.kind == Node::Kind::inverted && !is_truthy(value)) {
                render(node.children);
            } else if (node.kind == Node::Kind::section && value.is_array()) {
                for (const auto& item : value.get_array()) {
                    render_within(item, node.children);
                }
            } else if (node.kind == Node::Kind::section && is_truthy(value)) {
                render_within(value, node.children);
            }
        }
    }

    std::string html;

private:
    void render_within(const boost::json::value& value, const std::vector<Node>& nodes) {
        const auto* outer = std::exchange(current_, &value);
        scopes_.push_back(value.if_object());
        render(nodes);
        scopes_.pop_back();
        current_ = outer;
    }

    [[nodiscard]] const boost::json::value& look_up(std::string_view key) const {
        auto rest = key;
        const auto first = take_until(rest, ".");
        const boost::json::value* value = key == "." ? current_ : nullptr;
        for (auto scope = scopes_.rbegin(); value == nullptr && scope != scopes_.rend(); ++scope) {
            value = *scope != nullptr ? (*scope)->if_contains(first) : nullptr;
        }
        while (value != nullptr && !rest.empty()) {
            value = value->is_object() ? value->get_object().if_contains(take_until(rest, ".")) : nullptr;
        }
        if (value == nullptr) {
            throw std::logic_error{fmt::format("the template's key {} has no value", key)};
        }
        return *value;
    }

    void write(const Node& node, const boost::json::value& value) {
        if (value.is_string() && node.kind == Node::Kind::raw) {
            html += std::string_view{value.get_string()};
        } else if (value.is_string()) {
            append_html(html, value.get_string());
        } else if (value.is_double()) {
            html += fmt::to_string(value.get_double());
        } else if (value.is_number()) {
            html += fmt::to_string(value.to_number<std::int64_t>());
        } else if (value.is_bool()) {
            html += value.get_bool() ? "true" : "false";
        } else if (value.is_object() && value.get_object().contains("moment")) {
            const auto time_of = [](const auto& count) { return Time{std::chrono::milliseconds{count.as_int64()}}; };
            html += time_html({locale_, time_of(look_up("rendered_at")), look_up("site_zone").as_string()},
                              time_of(value.at("moment")), value.at("moment_zone").as_string());
        } else if (!value.is_null()) {
            throw std::logic_error{fmt::format("the template's key {} is a list or an object, not text", node.text)};
        }
    }

    Locale locale_;
    std::vector<const Data*> scopes_;  // Null for a section whose value is not an object.
    const boost::json::value* current_ = nullptr;
};

}  // namespace

Template::Template(std::string_view text, Locale locale) : locale_{locale} {
    compile(text, locale, nodes_);
}

const Template& Template::named(std::string_view name, Locale locale) {
    static std::mutex mutex;
    static std::array<std::map<std::string, Template, std::less<>>, locales.size()> by_locale;
    const std::scoped_lock lock{mutex};
    auto& parsed = by_locale.at(static_cast<std::size_t>(locale));
    const auto found = parsed.find(name);
    return found != parsed.end() ? found->second
                                 : parsed.emplace(name, Template{template_source(name), locale}).first->second;
}

std::string Template::render(const Data& data, const Data& common) const {
    Renderer renderer{data, common, locale_};
    renderer.render(nodes_);
    return std::move(renderer.html);
}

}  // namespace gavel::web
