cmake_minimum_required(VERSION 3.20)

# libFuzzer comes with clang, so prefer that unless a compiler has been chosen.
find_program(CLANG clang)
if(CLANG AND NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(CMAKE_C_COMPILER ${CLANG})
endif()

project(udonsim VERSION 0.2.0 LANGUAGES C)

option(UDONSIM_STRICT "Treat the compiler's strict warnings as errors, as CI does" OFF)
option(UDONSIM_TESTS "Build the tests, which need Criterion" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Assertions guard the simulator's own invariants, so they stay on in a release.
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(XXHASH REQUIRED libxxhash) # Its header is all that is used.
include_directories(SYSTEM ${XXHASH_INCLUDE_DIRS})
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-16)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

include(scripts/cmake/libraries.cmake)

add_subdirectory(sim)
add_subdirectory(model)
add_subdirectory(reports)
add_subdirectory(fuzz)
include(scripts/cmake/tuning.cmake)
add_subdirectory(cli)
if(WIN32)
  include(scripts/package/windows/program.cmake)
else()
  include(scripts/package/install.cmake)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

if(UDONSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
