set(other_system windows)
if(WIN32)
  set(other_system posix)
endif()

# Tracing the event queue's comparisons costs libFuzzer several times its speed and shows it nothing.
udonsim_library(kernel FOLDERS kernel support EXCLUDE "^support/${other_system}.c$"
  LINKS Threads::Threads m NO_COVERAGE)
udonsim_library(sim FOLDERS expression model platform scenario USES kernel)
