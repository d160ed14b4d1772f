add_test_program(expat)

# The packages' own programs are trusted, so these tests build and run them outside the sandbox.
foreach(problem nightmare pushbox)
    set(package "${PROJECT_SOURCE_DIR}/problems/bundled/${problem}")
    foreach(source input_validators/validator submissions/accepted/reference submissions/accepted/textbook
                   tools/generator tools/shrinker tools/visualizer)
        get_filename_component(program "${source}" NAME)
        set(target ${problem}_${program})
        add_executable(${target} "${package}/${source}.cpp")
        target_include_directories(${target} PRIVATE "${package}/tools/include")
        target_link_libraries(${target} PRIVATE gavel_options)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
        set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                              RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bundled")
        add_dependencies(bundled_test ${target})
    endforeach()
endforeach()
