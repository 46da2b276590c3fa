add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR})

add_executable(cure-tables cure_tables.c)
udonsim_compile_options(cure-tables)
target_link_libraries(cure-tables PRIVATE udonsim_search udonsim_process udonsim_memory udonsim_pen)
add_test(NAME cures COMMAND ${PROJECT_SOURCE_DIR}/scripts/cures --check $<TARGET_FILE:cure-tables>)
