add_test_program(gavel_web)

add_executable(list_routes programs/list_routes.cpp)
target_link_libraries(list_routes PRIVATE gavel_web)
set_target_properties(list_routes PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
