udonsim_library(udon_load USES kernel LINKS PkgConfig::YAML PkgConfig::ZLIB)

include(${PROJECT_SOURCE_DIR}/fuzz/targets/udon.cmake)
