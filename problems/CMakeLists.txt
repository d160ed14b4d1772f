pkg_check_modules(package_formats REQUIRED IMPORTED_TARGET yaml-cpp)

add_layer(gavel_problems gavel_support PkgConfig::package_formats md4c md4c-html)
list_folder(drivers "${CMAKE_CURRENT_SOURCE_DIR}/programs" "")
embed(TARGET gavel_problems FUNCTION gavel::problems::dmoj::drivers HEADER problems/formats/judges.hpp FILES ${drivers})
list_folder(bundled "${CMAKE_CURRENT_SOURCE_DIR}/bundled" "")
embed(TARGET gavel_problems FUNCTION gavel::problems::bundled_files HEADER problems/bundled_files.hpp FILES ${bundled})
