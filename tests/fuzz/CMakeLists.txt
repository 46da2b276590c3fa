udonsim_test(search USES search process memory pen world)
add_test(NAME hashed-members COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hashed-members)

# A short seeded fuzz of the target, which first replays the inputs in the folders given.
function(udonsim_fuzz_test target runs)
  add_test(NAME ${target} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz-briefly
    $<TARGET_FILE:${target}> ${PROJECT_BINARY_DIR}/scratch/${target} -runs=${runs} ${ARGN})
  set_tests_properties(${target} PROPERTIES TIMEOUT 300)
  add_dependencies(tests ${target})
endfunction()

if(UDONSIM_HAS_LIBFUZZER)
  set(corpus ${PROJECT_SOURCE_DIR}/corpus)
  set(assets ${PROJECT_SOURCE_DIR}/examples/world/Assets)
  udonsim_fuzz_test(fuzz-process-asan 3000 ${corpus}/process)
  udonsim_fuzz_test(fuzz-memory-asan 1500 ${corpus}/memory)
  udonsim_fuzz_test(fuzz-pen-asan 1500 ${corpus}/pen)
  # Unsanitized, which spares the tests one more build of the largest model.
  udonsim_fuzz_test(fuzz-world 3000 --scene=${assets}/Prefabs/Counter.prefab --no-assumptions)
  udonsim_fuzz_test(fuzz-scenario 5000 ${corpus})
  udonsim_fuzz_test(fuzz-odin 5000 ${PROJECT_BINARY_DIR}/odin-inputs)
  udonsim_fuzz_test(fuzz-scene 1500 ${assets}/Prefabs ${assets}/Scenes
    ${PROJECT_BINARY_DIR}/odin-inputs-in-prefab)
  udonsim_fuzz_test(fuzz-vm 3000)

  set(rules ${PROJECT_BINARY_DIR}/rule-inputs)
  set(rule_case ${PROJECT_SOURCE_DIR}/tests/worlds/rules/expressions)
  udonsim_fuzz_test(fuzz-rules 10000 --scene=${rules}/world/Assets/Scenes/Main.unity ${rules}/inputs)
  file(GLOB rule_sources CONFIGURE_DEPENDS ${rule_case}/*)
  add_custom_command(OUTPUT ${rules}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unpack-rules $<TARGET_FILE:build-world> ${rule_case} ${rules}
    DEPENDS ${rule_sources} build-world unpack-rules)
  add_custom_target(fuzz-rules-inputs DEPENDS ${rules})
  add_dependencies(tests fuzz-rules-inputs)

  # The example's compiled programs, out of their hex and gzip.
  file(GLOB programs CONFIGURE_DEPENDS ${assets}/SerializedUdonPrograms/*.asset)
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/odin-inputs
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unpack-programs ${PROJECT_BINARY_DIR}/odin-inputs
      ${assets}/Prefabs/Counter.prefab ${programs}
    DEPENDS ${programs} unpack-programs)
  add_custom_target(fuzz-odin-inputs DEPENDS ${PROJECT_BINARY_DIR}/odin-inputs)
  add_dependencies(tests fuzz-odin-inputs)
endif()
