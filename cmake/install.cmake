# Nothing that is installed holds the prefix, so the tree works wherever it is put.

include(CMakePackageConfigHelpers)

install(TARGETS ${ZENO_PROGRAMS} ${ZENO_PUBLIC_LIBRARIES} EXPORT zeno INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY client/include/zeno shared/include/zeno TYPE INCLUDE FILES_MATCHING PATTERN *.h)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zeno)
write_basic_package_version_file(zeno-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT zeno NAMESPACE zeno:: FILE zeno-targets.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/zeno-config-version.cmake cmake/zeno-config.cmake cmake/step.cmake
              cmake/step.ld cmake/step_windows.ld cmake/step_memory.c DESTINATION ${package_folder})
if(WIN32)
  install(FILES cmake/toolchains/windows.cmake DESTINATION ${package_folder})
endif()

function(zeno_install_pkg_config name description libraries)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/library.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

zeno_install_pkg_config(zeno-client "Joins a Zeno server, and plays recordings" "-L\${libdir} -lzeno-client")
zeno_install_pkg_config(zeno-mode "The headers that a game mode and a step for Zeno are written against" "")
if(ZENO_BUILD_SERVER)
  zeno_install_pkg_config(zeno-server "Zeno's server, for a program with a game mode linked in"
                          "-L\${libdir} -lzeno-server")
endif()

# A build of only the programs, as for the image, may leave out the folders below.
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md SECURITY.md TYPE DOC OPTIONAL)
install(FILES docs/config.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/zeno OPTIONAL)
install(DIRECTORY docs examples TYPE DOC OPTIONAL PATTERN build* EXCLUDE)
if(ZENO_BUILD_SERVER)
  install(FILES docker/zeno-server.service DESTINATION lib/systemd/system OPTIONAL)
endif()
if(ZENO_BUILD_WEBRTC)
  install(DIRECTORY ${ZENO_WEB_PAGE}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/zeno/web OPTIONAL)
endif()

# The manual pages are made by running the programs.
if(EXISTS ${PROJECT_SOURCE_DIR}/man AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(man)
endif()
