# `cpack` makes a .deb and a tarball of all that is installed, or for Windows a zip.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Zeno authors" CACHE STRING "Who maintains the packages")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME zeno-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "The server, the client, bots, and the headers and libraries to build a game on them.")
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/compress_manual.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
if(TARGET zeno_viewer)
  # The window looks for these as it opens, so no link to them shows.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, libgl1")
endif()

if(WIN32)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_FILE_NAME zeno-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
  install(FILES ${PROJECT_BINARY_DIR}/lib/zeno-client.def TYPE LIB)
  set(fonts /usr/share/fonts/truetype/dejavu)
  install(FILES ${fonts}/DejaVuSans.ttf ${fonts}/DejaVuSans-Bold.ttf DESTINATION ${CMAKE_INSTALL_BINDIR}/fonts)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/pinned/licences DESTINATION .)
  install(FILES LICENSE DESTINATION licences RENAME zeno.txt)
  install(FILES /usr/share/doc/fonts-dejavu-core/copyright DESTINATION licences RENAME dejavu.txt)
  install(FILES /usr/share/doc/mingw-w64-common/copyright DESTINATION licences RENAME mingw-w64.txt)
endif()

include(CPack)
