# What `cmake --install` and CPack ship.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/udonsim)

# `udonsim fuzz` finds these two folders from where the program is, so they are not configurable.
install(TARGETS udonsim DESTINATION bin)
install(DIRECTORY corpus DESTINATION share/udonsim)
foreach(model process memory pen world)
  if(TARGET fuzz-${model})
    install(TARGETS fuzz-${model} DESTINATION libexec/udonsim)
  endif()
endforeach()

foreach(library kernel sim search target reports cli)
  set_target_properties(udonsim_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS udonsim_${library} EXPORT udonsim
    ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY sim/include/ cli/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT udonsim NAMESPACE udonsim:: FILE udonsim-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(udonsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${here}/udonsim-config.cmake
  ${here}/main.c.in
  fuzz/targets/model.c.in
  scripts/cmake/find-libfuzzer.cmake
  ${PROJECT_BINARY_DIR}/udonsim-config-version.cmake
  DESTINATION ${package_folder})

add_custom_command(OUTPUT udonsim.1
  COMMAND sh ${here}/man-page.sh $<TARGET_FILE:udonsim> > udonsim.1
  DEPENDS udonsim ${here}/man-page.sh)
add_custom_target(man-page ALL DEPENDS udonsim.1)
install(FILES ${PROJECT_BINARY_DIR}/udonsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/completion.bash RENAME udonsim
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR}
  PATTERN build EXCLUDE PATTERN out EXCLUDE)
install(DIRECTORY reports/example DESTINATION ${CMAKE_INSTALL_DOCDIR}/reports OPTIONAL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The udonsim maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Finds the networking races in VRChat worlds by simulation")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libc6 (>= 2.36), libstdc++6, libjansson4, libpcre2-16-0, libyaml-0-2, zlib1g")
# For building a model of one's own.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "cmake, pkg-config, clang, libclang-rt-dev, libjansson-dev")
include(CPack)
