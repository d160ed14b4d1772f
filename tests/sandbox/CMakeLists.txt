add_test_program()

# The untrusted program of these tests. They look for it beside their own executable.
add_executable(sandbox_probe programs/probe.cpp)
target_compile_options(sandbox_probe PRIVATE $<TARGET_PROPERTY:gavel_options,INTERFACE_COMPILE_OPTIONS>)
target_link_libraries(sandbox_probe PRIVATE -static Threads::Threads)
set_target_properties(sandbox_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_dependencies(sandbox_test sandbox_probe)

add_test(NAME sandbox_without_cgroups COMMAND sandbox_test)
set_tests_properties(sandbox_without_cgroups PROPERTIES ENVIRONMENT GAVEL_CGROUPS=off)

add_test(NAME sandbox_as_ordinary_user
         COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/as-ordinary-user" "${PROJECT_BINARY_DIR}/tests")
set_tests_properties(sandbox_as_ordinary_user PROPERTIES SKIP_RETURN_CODE 77)
