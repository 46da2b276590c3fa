# Link-time and profile-guided optimisation, for the programs alone.
#
# The files that a sweep of the built-in models runs are compiled twice more: into a trainer, which
# is run for a profile, and then with that profile. A program takes those objects ahead of the
# libraries, so the linker never reaches for their plain copies. The libraries stay as they are, fit
# for any compiler, and so does the world's code, which the trainer does not run.

if(UDONSIM_TESTS)
  set(tuned_by_default OFF) # Each edit would be trained again.
else()
  set(tuned_by_default ON)
endif()
option(UDONSIM_TUNED "Optimise udonsim by a profile, where clang can" ${tuned_by_default})

function(udonsim_tune program)
  if(TARGET udonsim_tuned)
    target_sources(${program} PRIVATE $<TARGET_OBJECTS:udonsim_tuned>)
    target_link_options(${program} PRIVATE -flto)
  endif()
endfunction()

if(NOT UDONSIM_TUNED OR NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR CMAKE_CROSSCOMPILING
    OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
  return()
endif()

# Only the compiler's own version is sure to read its profiles.
file(REAL_PATH ${CMAKE_C_COMPILER} compiler)
get_filename_component(compiler_folder ${compiler} DIRECTORY)
set(profdata ${compiler_folder}/llvm-profdata)
include(CheckLinkerFlag)
check_linker_flag(C "-flto;-fprofile-generate" UDONSIM_CAN_TUNE)
if(NOT UDONSIM_CAN_TUNE OR NOT EXISTS "${profdata}")
  message(STATUS "udonsim is not tuned: that needs llvm-profdata, clang's runtime and a linker for -flto")
  return()
endif()

file(GLOB_RECURSE tuned_sources CONFIGURE_DEPENDS
  sim/kernel/*.c sim/model/*.c sim/platform/*.c fuzz/exhaust/*.c
  model/process/*.c model/memory/*.c model/pen/*.c model/data/*.c model/props/*.c)
foreach(name sim/support/system sim/scenario/casting sim/scenario/play sim/scenario/run
    fuzz/draw_header fuzz/draw_line fuzz/generate fuzz/sweep fuzz/tally)
  list(APPEND tuned_sources ${PROJECT_SOURCE_DIR}/${name}.c)
endforeach()

# In a folder of its own, since a source's dependency on the profile holds for a whole folder.
add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/trainer EXCLUDE_FROM_ALL)

set(profile ${PROJECT_BINARY_DIR}/udonsim.profdata)
add_custom_command(OUTPUT ${profile}
  COMMAND ${CMAKE_COMMAND} -E env LLVM_PROFILE_FILE=${profile}.raw $<TARGET_FILE:udonsim-trainer>
  COMMAND ${profdata} merge --output=${profile} ${profile}.raw
  DEPENDS udonsim-trainer)

add_library(udonsim_tuned OBJECT EXCLUDE_FROM_ALL ${tuned_sources})
set_source_files_properties(${tuned_sources} PROPERTIES OBJECT_DEPENDS ${profile})
set_target_properties(udonsim_tuned PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
udonsim_compile_options(udonsim_tuned)
target_include_directories(udonsim_tuned PRIVATE sim/include ${JANSSON_INCLUDE_DIRS})
target_compile_options(udonsim_tuned PRIVATE -flto -fprofile-use=${profile})
