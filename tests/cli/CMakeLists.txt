# The same program under the sanitizers, for the tests that are not long searches.
add_executable(udonsim-checked ${PROJECT_SOURCE_DIR}/cli/main.c)
udonsim_compile_options(udonsim-checked)
get_target_property(libraries udonsim LINK_LIBRARIES)
list(TRANSFORM libraries APPEND _checked)
target_link_libraries(udonsim-checked PRIVATE ${libraries})

udonsim_test(cli USES kernel reports)
add_dependencies(test-cli udonsim udonsim-checked)
