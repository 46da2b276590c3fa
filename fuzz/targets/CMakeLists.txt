# Only the models' plain targets are built by default; `fuzzers` builds them all.
add_custom_target(fuzzers)

function(udonsim_fuzzer name source flavour)
  add_executable(${name} ${source})
  udonsim_compile_options(${name})
  list(TRANSFORM ARGN REPLACE "(.+)" "udonsim_\\1${flavour}")
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
  if(flavour MATCHES "_checked")
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# fuzz-MODEL, of that flavour of the libraries, and fuzz-MODEL-asan under ASan and UBSan.
function(udonsim_model_fuzzers model flavour counter_count)
  set(symbol ${model}_model)
  configure_file(model.c.in ${model}.c @ONLY)
  udonsim_fuzzer(fuzz-${model} ${CMAKE_CURRENT_BINARY_DIR}/${model}.c "${flavour}" target ${model})
  udonsim_fuzzer(fuzz-${model}-asan ${CMAKE_CURRENT_BINARY_DIR}/${model}.c _fuzz_checked
    target ${model})
endfunction()

udonsim_model_fuzzers(process _fuzz 8)
udonsim_model_fuzzers(memory _fuzz 8)
udonsim_model_fuzzers(pen _fuzz 8)
# A world is steered by its scripts' branches. The simulator's own would only slow it.
udonsim_model_fuzzers(world "" 98304)

udonsim_fuzzer(fuzz-scenario scenario.c _fuzz_checked process memory pen)
udonsim_fuzzer(fuzz-rules rules.c _fuzz_checked world)
udonsim_fuzzer(fuzz-odin odin.c _fuzz_checked udon_load)
udonsim_fuzzer(fuzz-scene scene.c _fuzz_checked world search)
udonsim_fuzzer(fuzz-vm vm.c _fuzz_checked world)
foreach(target fuzz-rules fuzz-scene fuzz-vm)
  target_compile_definitions(${target} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endforeach()
