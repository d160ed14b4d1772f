pkg_check_modules(seccomp REQUIRED libseccomp)

# The helper forks for every run, and a fork costs by the mappings that it copies. So it is a small static program,
# which travels inside the binary.
add_executable(sandbox_helper cgroup.cpp cgroup_home.cpp channel.cpp identity.cpp system.cpp)
add_folder_sources(sandbox_helper "${CMAKE_CURRENT_SOURCE_DIR}/helper")
set_target_properties(sandbox_helper PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(sandbox_helper PRIVATE "${PROJECT_SOURCE_DIR}")
target_compile_options(sandbox_helper PRIVATE $<TARGET_PROPERTY:gavel_options,INTERFACE_COMPILE_OPTIONS>)
target_link_libraries(sandbox_helper PRIVATE fmt::fmt-header-only ${seccomp_STATIC_LIBRARIES} -static -s)

add_layer(gavel_sandbox gavel_support Boost::filesystem)
add_dependencies(gavel_sandbox sandbox_helper)
embed(TARGET gavel_sandbox FUNCTION gavel::sandbox::embedded_programs HEADER sandbox/embedded.hpp
      FILES helper "${CMAKE_CURRENT_BINARY_DIR}/sandbox_helper")
