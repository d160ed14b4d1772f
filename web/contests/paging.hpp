// One page of a long list.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/http/syntax.hpp"
#include "web/view/template.hpp"

namespace gavel::web {

struct Paging {
    static constexpr std::size_t usual_size = 100;

    // The query's `page`, or the nearest that there is.
    Paging(const http::Fields& query, std::size_t count, std::size_t per_page = usual_size)
        : size{per_page},
          total{count},
          pages{std::max<std::size_t>(1, (count + size - 1) / size)},
          page{std::clamp<std::size_t>(parse_number<std::size_t>(query.get("page")).value_or(1), 1, pages)} {}

    [[nodiscard]] std::size_t begin() const { return (page - 1) * size; }
    [[nodiscard]] std::size_t end() const { return std::min(total, page * size); }

    template <typename T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
        return std::span{items}.subspan(begin(), end() - begin());
    }

    // For the partial contests/pager.
    [[nodiscard]] Data data(std::string_view path, http::Fields query) const {
        const auto address = [&](std::size_t number) {
            query.set("page", std::to_string(number));
            return number >= 1 && number <= pages ? http::with_query(path, query) : "";
        };
        return {{"several", pages > 1}, {"from", begin() + 1},           {"to", end()},
                {"total", total},       {"previous", address(page - 1)}, {"next", address(page + 1)}};
    }

    std::size_t size;
    std::size_t total;
    std::size_t pages;
    std::size_t page;  // From 1.
};

}  // namespace gavel::web
