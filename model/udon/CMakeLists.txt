udonsim_library(udon_load FOLDERS load USES kernel LINKS PkgConfig::YAML PkgConfig::ZLIB)
udonsim_library(vm FOLDERS vm USES data udon_load)
udonsim_library(world EXCLUDE "(^|/)(load|vm)/" USES sim vm props LINKS PkgConfig::PCRE2)
