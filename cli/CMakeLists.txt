udonsim_library(cli EXCLUDE "^main.c$" USES search reports LINKS PkgConfig::POPT NO_COVERAGE)

add_executable(udonsim main.c)
udonsim_compile_options(udonsim)
udonsim_tune(udonsim)
target_link_libraries(udonsim PRIVATE udonsim_cli
  udonsim_process
  udonsim_memory
  udonsim_pen
  udonsim_world
)
