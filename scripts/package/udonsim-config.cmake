# find_package(udonsim) gives one function:
#
#   udonsim_add_model(NAME SOURCE...)
#
# The sources define `const UsModel NAME_model`, whose `name` is NAME (a hyphen in NAME is an
# underscore in the symbol). It makes the program NAME, with udonsim's whole command line, and with
# clang the libFuzzer target fuzz-NAME.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

include(${CMAKE_CURRENT_LIST_DIR}/udonsim-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/find-libfuzzer.cmake)

function(udonsim_add_model name)
  string(MAKE_C_IDENTIFIER ${name}_model symbol)
  set(made ${CMAKE_CURRENT_BINARY_DIR}/udonsim/${name})
  # A fused multiply-add rounds differently, which would change digests between machines.
  set(options -ffp-contract=off $<$<CONFIG:>:-O2>)

  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.c.in ${made}-main.c @ONLY)
  add_executable(${name} ${ARGN} ${made}-main.c)
  target_compile_options(${name} PRIVATE ${options})
  target_link_libraries(${name} PRIVATE udonsim::cli)

  if(UDONSIM_HAS_LIBFUZZER)
    set(counter_count 3072) # For the edges, probes and states of a model that is explored.
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/model.c.in ${made}-fuzz.c @ONLY)
    add_executable(fuzz-${name} ${ARGN} ${made}-fuzz.c)
    target_compile_options(fuzz-${name} PRIVATE ${options} -fsanitize=fuzzer)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz-${name} PRIVATE udonsim::target)
  endif()
endfunction()
