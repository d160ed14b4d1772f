// Prints the route table, which tests/e2e/test_route_access.py holds its rows against.
#include <fmt/core.h>

#include "web/routes.hpp"

int main() {
    for (const auto& route : gavel::web::all_routes()) {
        fmt::print("{} {}\n", route.method, route.pattern);
    }
}
