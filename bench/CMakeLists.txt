# Built only by scripts/bench.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(udonsim-bench ${sources})
udonsim_compile_options(udonsim-bench)
udonsim_tune(udonsim-bench)
target_link_libraries(udonsim-bench PRIVATE
  udonsim_search udonsim_process udonsim_memory udonsim_pen udonsim_world PkgConfig::JANSSON)

# The peer is the only C++ here, so the project does not ask for a C++ compiler.
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/ns3-hold
  COMMAND g++ -std=c++17 -O2 -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/sim/include
    ${CMAKE_CURRENT_SOURCE_DIR}/ns3_hold.cc -lns3-core -o ${PROJECT_BINARY_DIR}/ns3-hold
  DEPENDS ns3_hold.cc hold.h)
add_custom_target(benchmarks DEPENDS ${PROJECT_BINARY_DIR}/ns3-hold)
add_dependencies(benchmarks udonsim-bench udonsim)
if(UDONSIM_HAS_LIBFUZZER)
  add_dependencies(benchmarks fuzz-process fuzz-memory fuzz-pen)
endif()
