udonsim_library(reports USES sim LINKS PkgConfig::JANSSON NO_COVERAGE)
