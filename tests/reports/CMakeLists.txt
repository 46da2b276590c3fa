udonsim_test(reports USES cli)
add_dependencies(test-reports udonsim udonsim-checked)

add_test(NAME example-report
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/example --check $<TARGET_FILE:udonsim>)
