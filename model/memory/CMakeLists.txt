udonsim_library(memory USES sim data)
