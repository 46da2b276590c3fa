# What makes udonsim one file that runs on any Windows.

enable_language(RC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/udonsim.rc.in udonsim.rc @ONLY)
target_sources(udonsim PRIVATE ${PROJECT_BINARY_DIR}/udonsim.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/udonsim.rc TARGET_DIRECTORY udonsim
  PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/udonsim.manifest)

# For scripts/test-windows.
add_executable(udonsim-toy EXCLUDE_FROM_ALL tests/cli/toy/toy.c)
udonsim_compile_options(udonsim-toy)
target_link_libraries(udonsim-toy PRIVATE udonsim_cli)

foreach(program udonsim udonsim-toy)
  # The limits on nesting count on a stack of 8 MB, as Linux has.
  target_link_options(${program} PRIVATE
    -static -s LINKER:--stack,8388608 LINKER:--no-insert-timestamp)
endforeach()
