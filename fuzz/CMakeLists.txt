# The search steers by what the models and the platform do, not by its own branches.
udonsim_library(search EXCLUDE "^targets/" USES sim NO_COVERAGE)
