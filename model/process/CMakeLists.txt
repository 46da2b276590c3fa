udonsim_library(process USES sim)
