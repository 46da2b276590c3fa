# Tracing the event queue's comparisons costs libFuzzer several times its speed and shows it nothing.
udonsim_library(kernel FOLDERS kernel support LINKS Threads::Threads m NO_COVERAGE)
udonsim_library(sim FOLDERS expression model platform scenario USES kernel)
