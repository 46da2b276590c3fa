# The search steers by what the models and the platform do, not by its own branches.
udonsim_library(search EXCLUDE "^(targets|libfuzzer)/" USES sim NO_COVERAGE)
udonsim_library(target FOLDERS libfuzzer USES search NO_COVERAGE)

# `udonsim fuzz` looks for the targets and the corpus beside itself.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/corpus ${PROJECT_BINARY_DIR}/corpus SYMBOLIC)

if(UDONSIM_HAS_LIBFUZZER)
  add_subdirectory(targets)
endif()
