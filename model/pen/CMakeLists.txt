udonsim_library(pen USES props sim)
