find_package(spdlog REQUIRED)

add_layer(gavel_support Boost::json Boost::locale spdlog::spdlog)
target_precompile_headers(gavel_support PRIVATE ${common_headers})
