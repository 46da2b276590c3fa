set(left_out main)
if(WIN32)
  set(left_out "main|fuzz|fuzzers")
endif()
udonsim_library(cli EXCLUDE "^(${left_out}).c$" USES search reports NO_COVERAGE)

add_executable(udonsim main.c)
udonsim_compile_options(udonsim)
udonsim_tune(udonsim)
target_link_libraries(udonsim PRIVATE udonsim_cli
  udonsim_process
  udonsim_memory
  udonsim_pen
  udonsim_world
)
