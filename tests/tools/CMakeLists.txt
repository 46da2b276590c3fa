udonsim_library(world_tools EXCLUDE "main\\.c$" USES kernel LINKS PkgConfig::ZLIB)

add_executable(build-world main.c)
udonsim_compile_options(build-world)
target_link_libraries(build-world PRIVATE udonsim_world_tools)
