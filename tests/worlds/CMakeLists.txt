add_test(NAME worlds COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})
set_tests_properties(worlds PROPERTIES TIMEOUT 300)
add_custom_target(test-worlds DEPENDS build-world udonsim udonsim-checked)
add_dependencies(tests test-worlds)
