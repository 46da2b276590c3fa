# Every library is built in up to four flavours, told apart by a suffix on the target's name:
#   (none)         what users run
#   _checked       under ASan and UBSan, for the tests
#   _fuzz          with libFuzzer's coverage (clang only)
#   _fuzz_checked  both
# Only the first is built unless a target asks for another.

include(${CMAKE_CURRENT_LIST_DIR}/find-libfuzzer.cmake)

set(UDONSIM_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)

function(udonsim_compile_options target)
  # A fused multiply-add rounds differently, which would change digests between machines.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE UDONSIM_VERSION="${PROJECT_VERSION}")
  if(UDONSIM_STRICT)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Werror
      $<$<BOOL:${MINGW}>:-Wno-float-conversion>) # Its isnan() would not pass.
  endif()
endfunction()

function(udonsim_add_flavour name flavour)
  set(target udonsim_${name}${flavour})
  add_library(${target} STATIC ${sources})
  udonsim_compile_options(${target})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  list(TRANSFORM ARG_USES REPLACE "(.+)" "udonsim_\\1${flavour}")
  target_link_libraries(${target} PUBLIC ${ARG_USES} ${ARG_LINKS})
  if(flavour)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(flavour MATCHES "_checked")
    target_compile_options(${target} PUBLIC ${UDONSIM_SANITIZERS} -O1 -g1 -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${UDONSIM_SANITIZERS})
  endif()
  if(flavour MATCHES "_fuzz" AND NOT ARG_NO_COVERAGE)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    if(flavour STREQUAL "_fuzz")
      # This flavour serves the models' targets, whose mutator has no use for traced comparisons,
      # and which should be steered by the run, not by how its text was read.
      target_compile_options(${target} PRIVATE
        -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth
        -fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/scripts/cmake/uncovered.txt)
    endif()
  endif()
endfunction()

# udonsim_library(NAME [FOLDERS DIR...] [EXCLUDE REGEX] [USES NAME...] [LINKS LIB...] [NO_COVERAGE])
# Makes udonsim_NAME from the C files under FOLDERS (default: this folder).
function(udonsim_library name)
  cmake_parse_arguments(ARG "NO_COVERAGE" "EXCLUDE" "FOLDERS;USES;LINKS" ${ARGN})
  if(NOT ARG_FOLDERS)
    set(ARG_FOLDERS .)
  endif()
  list(TRANSFORM ARG_FOLDERS APPEND "/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_FOLDERS})
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCLUDE})
  endif()
  udonsim_add_flavour(${name} "")
  udonsim_add_flavour(${name} _checked)
  if(UDONSIM_HAS_LIBFUZZER)
    udonsim_add_flavour(${name} _fuzz)
    udonsim_add_flavour(${name} _fuzz_checked)
  endif()
endfunction()
