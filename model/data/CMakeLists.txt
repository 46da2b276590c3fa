udonsim_library(data USES kernel LINKS PkgConfig::JANSSON)
