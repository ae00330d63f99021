# zeno-NAME.dll exports the functions that the headers in NAME/include mark with ZENO_API, and no others. The list is
# left in lib/zeno-NAME.def, from which MSVC makes an import library.
function(zeno_shared_library target name inside)
  file(GLOB headers ${PROJECT_SOURCE_DIR}/${name}/include/zeno/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "")
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nZENO_API [^(]+" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
    list(APPEND exports ${declarations})
  endforeach()
  list(JOIN exports "\n  " exports)
  set(definition ${PROJECT_BINARY_DIR}/lib/zeno-${name}.def)
  file(CONFIGURE OUTPUT ${definition} CONTENT "LIBRARY zeno-${name}.dll\nEXPORTS\n  ${exports}\n")

  add_library(${target} SHARED $<TARGET_OBJECTS:${inside}> ${definition})
  target_link_libraries(${target} PRIVATE ${inside})
  target_link_options(${target} PRIVATE LINKER:--strip-debug)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME zeno-${name}
    PREFIX ""
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()
