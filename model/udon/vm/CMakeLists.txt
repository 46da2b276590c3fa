udonsim_library(vm USES data)
