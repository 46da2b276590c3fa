# Sets UDONSIM_HAS_LIBFUZZER if this compiler can link a libFuzzer target.

include(CheckCSourceCompiles)
include(CMakePushCheckState)

cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_FLAGS -fsanitize=fuzzer)
set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=fuzzer)
check_c_source_compiles(
  "int LLVMFuzzerTestOneInput(const char *data, unsigned long size) { return 0; }"
  UDONSIM_HAS_LIBFUZZER)
cmake_pop_check_state()

if(NOT UDONSIM_HAS_LIBFUZZER)
  message(STATUS "No fuzz targets: they need CC=clang and its runtime (Debian: libclang-rt-dev)")
endif()
