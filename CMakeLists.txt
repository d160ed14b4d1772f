cmake_minimum_required(VERSION 3.25)
project(gavel VERSION 0.6.0 DESCRIPTION "online judge for practice contests" LANGUAGES CXX)

option(GAVEL_UNITY "Compile each folder as one unit: a faster first build, slower rebuilds" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_program(ccache ccache)
if(ccache AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_SLOPPINESS=pch_defines,time_macros
        "${ccache}")
endif()

include(scripts/cmake/embed.cmake)
include(scripts/cmake/sources.cmake)

find_package(Boost 1.81 REQUIRED COMPONENTS filesystem json locale)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_library(gavel_options INTERFACE)
target_include_directories(gavel_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(gavel_options INTERFACE -Wall -Wextra -Wconversion -Wno-sign-conversion
                       -Wno-missing-field-initializers -fstack-protector-strong "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=")
# Warnings are errors for the compiler that CI uses. Another compiler's new warning, or a function that an update of a
# library deprecates, must not stop a user's build.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(gavel_options INTERFACE -Werror -Wno-error=deprecated-declarations)
endif()
target_link_options(gavel_options INTERFACE -fuse-ld=mold -Wl,--as-needed)
target_link_libraries(gavel_options INTERFACE Boost::headers fmt::fmt Threads::Threads)

add_subdirectory(support)
add_subdirectory(config)
add_subdirectory(sandbox)
add_subdirectory(problems)
# These layers mostly wait for SQLite, sockets and other processes, and compile a quarter faster so. Clang would refuse
# the precompiled header at another level.
add_compile_options($<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1>)
add_subdirectory(judge)
add_subdirectory(web)

add_executable(gavel main.cpp)
target_link_libraries(gavel PRIVATE gavel_web)

add_subdirectory(packaging)

# scripts/run does not install what the tests need.
find_package(GTest)
if(GTest_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
