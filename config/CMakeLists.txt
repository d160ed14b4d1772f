find_package(tomlplusplus REQUIRED)

add_layer(gavel_config gavel_support tomlplusplus::tomlplusplus)
list_folder(programs "${CMAKE_CURRENT_SOURCE_DIR}/programs" programs/)
embed(TARGET gavel_config FUNCTION gavel::config::built_in_files HEADER config/built_in.hpp
      FILES gavel.toml "${CMAKE_CURRENT_SOURCE_DIR}/gavel.toml"
            languages.toml "${CMAKE_CURRENT_SOURCE_DIR}/languages.toml" ${programs})

# The sandbox builds the plugin for itself. This target is for the compiler's warnings and clang-tidy.
add_library(plugin_check OBJECT programs/instantiate.cpp)
target_link_libraries(plugin_check PRIVATE gavel_options)
