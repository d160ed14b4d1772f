# Parsed once for all layers, and once for all tests.
set(common_headers <algorithm> <chrono> <condition_variable> <filesystem> <fstream> <functional> <future> <map> <mutex>
    <optional> <random> <ranges> <set> <span> <thread> <unordered_map> <variant> <boost/json.hpp>
    <boost/algorithm/string.hpp> <boost/describe.hpp> <fmt/format.h> <fmt/ranges.h>)

# Gives a target every .cpp file below a folder. Each subfolder compiles as one unit: most of the time of the
# compiler and of clang-tidy goes to library headers, which are then read once a folder instead of once a file.
function(add_folder_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.cpp")
    # These subfolders hold programs of their own.
    list(FILTER sources EXCLUDE REGEX "^(bundled|helper|programs|fixtures)/")
    list(TRANSFORM sources PREPEND "${folder}/")
    foreach(source IN LISTS sources)
        get_filename_component(parent "${source}" DIRECTORY)
        file(RELATIVE_PATH parent "${PROJECT_SOURCE_DIR}" "${parent}")
        string(MAKE_C_IDENTIFIER "${parent}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
    endforeach()
    target_sources(${target} PRIVATE ${sources})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${GAVEL_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# A static library of the current folder, linked to the given libraries.
function(add_layer target)
    add_library(${target} STATIC)
    add_folder_sources(${target} "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PUBLIC gavel_options ${ARGN})
    if(NOT target STREQUAL gavel_support)
        target_precompile_headers(${target} REUSE_FROM gavel_support)
    endif()
endfunction()
