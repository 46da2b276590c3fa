# Each file in assets/ becomes a list of bytes, for assets.c to include.
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} assets/*)
foreach(asset ${assets})
  file(READ ${asset} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${asset}.inc CONTENT "@bytes@ 0\n" @ONLY)
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${assets})
include_directories(${CMAKE_CURRENT_BINARY_DIR})

udonsim_library(reports USES sim LINKS PkgConfig::JANSSON NO_COVERAGE)
