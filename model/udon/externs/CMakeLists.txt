udonsim_library(externs USES vm)
