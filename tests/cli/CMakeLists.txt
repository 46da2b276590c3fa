# The same program under the sanitizers, for the tests that are not long searches.
add_executable(udonsim-checked ${PROJECT_SOURCE_DIR}/cli/main.c)
udonsim_compile_options(udonsim-checked)
get_target_property(libraries udonsim LINK_LIBRARIES)
list(TRANSFORM libraries APPEND _checked)
target_link_libraries(udonsim-checked PRIVATE ${libraries})

# And with a model that fails as it is told to.
add_executable(udonsim-toy toy/toy.c)
udonsim_compile_options(udonsim-toy)
target_link_libraries(udonsim-toy PRIVATE udonsim_cli_checked)

udonsim_test(cli USES kernel reports EXCLUDE /toy/)
add_dependencies(test-cli udonsim udonsim-checked udonsim-toy)

# Each NAME.sh is the suite cli-NAME.
add_dependencies(test-cli build-world)
file(GLOB scripts CONFIGURE_DEPENDS *.sh)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME cli-${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${script})
  set_tests_properties(cli-${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
endforeach()
