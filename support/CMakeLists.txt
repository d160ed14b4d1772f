find_package(spdlog REQUIRED)
pkg_check_modules(support_libraries REQUIRED IMPORTED_TARGET expat icu-i18n icu-uc libarchive libevent_extra libsodium zlib)

add_layer(gavel_support Boost::json Boost::locale spdlog::spdlog PkgConfig::support_libraries)
target_precompile_headers(gavel_support PRIVATE ${common_headers})
