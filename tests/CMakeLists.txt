pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

add_custom_target(tests)

# udonsim_test(NAME USES LIBRARY... [EXCLUDE REGEX])
# Makes test-NAME, under ASan and UBSan, from the C files under this folder and tests/support/.
function(udonsim_test name)
  cmake_parse_arguments(ARG "" "EXCLUDE" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  if(ARG_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCLUDE})
  endif()
  file(GLOB support CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/support/*.c)
  add_executable(test-${name} ${sources} ${support})
  list(TRANSFORM ARG_USES REPLACE "(.+)" "udonsim_\\1_checked")
  target_link_libraries(test-${name} PRIVATE ${ARG_USES} PkgConfig::CRITERION)
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(test-${name} PRIVATE -ffp-contract=off -O0)
  target_compile_definitions(test-${name} PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BINARY_DIR="${PROJECT_BINARY_DIR}")
  add_dependencies(tests test-${name})
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS CMakeLists.txt)
list(REMOVE_ITEM folders ${CMAKE_CURRENT_LIST_FILE})
foreach(folder ${folders})
  get_filename_component(folder ${folder} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# scripts/test-package builds it against the installed package; this is for the warnings and clang-tidy.
add_library(counter-example OBJECT ${PROJECT_SOURCE_DIR}/examples/counter/counter.c)
udonsim_compile_options(counter-example)
target_link_libraries(counter-example PRIVATE udonsim_sim)
