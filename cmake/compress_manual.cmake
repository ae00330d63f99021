# CPack runs this on the staged files. Debian keeps manual pages compressed.

if(CPACK_GENERATOR STREQUAL DEB)
  file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/*/zeno-*.1)
  foreach(page ${pages})
    execute_process(COMMAND gzip --best --no-name ${page} COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
endif()
