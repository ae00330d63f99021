foreach(program ${ZENO_PROGRAMS})
  set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
  add_custom_command(OUTPUT ${page}
    COMMAND ${CMAKE_COMMAND} -E env PROGRAM=$<TARGET_FILE:${program}>
            awk -v page=${page} -v version=${PROJECT_VERSION}
                -f ${CMAKE_CURRENT_SOURCE_DIR}/from_help.awk ${program}.txt ending.txt
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${program} from_help.awk ${program}.txt ending.txt
    VERBATIM)
  list(APPEND pages ${page})
endforeach()

add_custom_target(zeno_manual ALL DEPENDS ${pages})
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
