# scripts/determinism builds the driver for other machines; this keeps it compiling here.
add_executable(digest-driver driver.c)
udonsim_compile_options(digest-driver)
target_link_libraries(digest-driver PRIVATE udonsim_search udonsim_process udonsim_pen)

udonsim_test(determinism USES search reports EXCLUDE "driver.c$")
