# libzeno-NAME.so holds the objects of `inside`, whose public functions alone are visible, and what they need of the
# rest. The soname names the release whose ABI the library keeps, so it does not follow the version.
function(zeno_shared_library target name inside)
  add_library(${target} SHARED $<TARGET_OBJECTS:${inside}>)
  target_link_libraries(${target} PRIVATE ${inside})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL,--gc-sections,--as-needed)
  if(NOT ZENO_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME zeno-${name})
  if(ZENO_SELF_CONTAINED)
    target_link_options(${target} PRIVATE LINKER:--strip-debug)
    set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} SKIP_BUILD_RPATH ON)
  else()
    set_target_properties(${target} PROPERTIES
      VERSION ${PROJECT_VERSION}
      SOVERSION 0.1
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  endif()
endfunction()
