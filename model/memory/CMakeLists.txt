udonsim_library(memory USES props sim data)
