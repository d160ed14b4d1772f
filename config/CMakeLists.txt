find_package(tomlplusplus REQUIRED)

add_layer(gavel_config gavel_support tomlplusplus::tomlplusplus)
embed(TARGET gavel_config FUNCTION gavel::config::built_in_files HEADER config/built_in.hpp
      FILES gavel.toml "${CMAKE_CURRENT_SOURCE_DIR}/gavel.toml"
            languages.toml "${CMAKE_CURRENT_SOURCE_DIR}/languages.toml")
