add_test(NAME worlds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
# The longest suite starts first, or it would end the run on one core.
set_tests_properties(worlds PROPERTIES TIMEOUT 600 COST 200)
add_custom_target(test-worlds DEPENDS build-world udonsim udonsim-checked)
add_dependencies(tests test-worlds)
