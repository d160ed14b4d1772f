# Black-box tests of the real binary: one ctest entry for each test_*.py. Debian's Python is the one with Selenium.
file(GLOB scripts CONFIGURE_DEPENDS "test_*.py")
foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    string(REGEX REPLACE "^test_(.*)" "e2e_\\1" entry "${name}")
    add_test(NAME ${entry} COMMAND /usr/bin/python3 -B -m unittest -v ${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${entry} PROPERTIES ENVIRONMENT
        "GAVEL_BINARY=$<TARGET_FILE:gavel>;GAVEL_CACHE=${PROJECT_BINARY_DIR}/test-cache")
endforeach()
