# Tests run once and briefly, so optimising them costs more than it saves.
add_compile_options(-O0)

add_library(test_support OBJECT support/main.cpp support/paths.cpp)
target_link_libraries(test_support PUBLIC gavel_sandbox GTest::gtest GTest::gmock rapidcheck)
target_precompile_headers(test_support PRIVATE ${common_headers} <gmock/gmock.h>)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_DIRECTORY=\"${PROJECT_SOURCE_DIR}\";BUILD_DIRECTORY=\"${PROJECT_BINARY_DIR}\"")

# A GoogleTest program, build/tests/<folder>_test, made of the current folder and linked to the given libraries.
function(add_test_program)
    get_filename_component(name "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    add_executable(${name}_test)
    add_folder_sources(${name}_test "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name}_test PRIVATE test_support ${ARGN})
    target_precompile_headers(${name}_test REUSE_FROM test_support)
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1072")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS "*/CMakeLists.txt")
foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
