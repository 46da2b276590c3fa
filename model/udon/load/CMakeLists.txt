udonsim_library(udon_load USES kernel LINKS PkgConfig::YAML PkgConfig::ZLIB)
