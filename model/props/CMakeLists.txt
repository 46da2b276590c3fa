udonsim_library(props USES sim LINKS m)
