# The fuzzer for the VM and its externs. It is built only when asked for by name.
if(UDONSIM_HAS_LIBFUZZER)
  add_executable(fuzz-vm EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/vm.c)
  udonsim_compile_options(fuzz-vm)
  target_compile_definitions(fuzz-vm PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(fuzz-vm PRIVATE udonsim_externs_fuzz_checked)
  target_link_options(fuzz-vm PRIVATE -fsanitize=fuzzer)
endif()
