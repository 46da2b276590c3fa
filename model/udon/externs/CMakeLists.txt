udonsim_library(externs USES vm)

include(${PROJECT_SOURCE_DIR}/fuzz/targets/vm.cmake)
