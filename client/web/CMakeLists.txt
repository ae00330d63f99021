# What the script and a module must agree on.
set(interface ../include/zeno/client.h ../../shared/include/zeno/entity.h src/native.ts)
zeno_hash_sources(headers_hash ${interface})

# A module exports what the script declares, so a function that is gone fails the link.
file(READ src/native.ts declarations)
string(REGEX MATCHALL "zeno_[a-z_]+" exports "${declarations}")
list(APPEND exports malloc free)
list(TRANSFORM exports PREPEND LINKER:--export=)

add_library(zeno_web OBJECT entry_browser.c)
target_compile_options(zeno_web PRIVATE ${ZENO_WARNINGS})
target_compile_definitions(zeno_web PRIVATE ZENO_WEB_HEADERS_HASH="${headers_hash}")
target_link_libraries(zeno_web PUBLIC zeno_client)
# The package supplies the few imports itself, so Emscripten's JavaScript is not needed.
target_link_options(zeno_web INTERFACE ${exports} --no-entry --oformat=bare -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                                       -sTOTAL_STACK=1MB -sINITIAL_MEMORY=8MB -Wno-experimental LINKER:--strip-all)

# zeno_add_web_client(TARGET [SOURCES file...])
#
# Builds TARGET.wasm for the package's loadZeno: the client library with the step that the sources make up. List the
# same sources as for zeno_add_step, so that the step has the same identity as the server's.
function(zeno_add_web_client target)
  cmake_parse_arguments(PARSE_ARGV 1 step "" "" SOURCES)
  if(step_UNPARSED_ARGUMENTS OR step_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "The form is zeno_add_web_client(TARGET [SOURCES file...])")
  endif()
  add_executable(${target} $<TARGET_OBJECTS:zeno_web>)
  set_target_properties(${target} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE C)
  target_link_libraries(${target} PRIVATE zeno_web)
  if(step_SOURCES)
    zeno_add_step(${target}_step OBJECT SOURCES ${step_SOURCES})
    target_link_libraries(${target} PRIVATE ${target}_step)
    target_link_options(${target} PRIVATE LINKER:--export=zeno_step_entry)
  endif()
endfunction()

if(PROJECT_IS_TOP_LEVEL)
  zeno_add_web_client(zeno)
  set_target_properties(zeno PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/wasm)
  add_custom_command(OUTPUT ${CMAKE_CURRENT_SOURCE_DIR}/src/structs.ts
    COMMAND node tools/structs.js ${CMAKE_C_COMPILER} ${headers_hash} src/structs.ts
    DEPENDS tools/structs.js ${interface} ../../protocol/transport/browser/channels.h
            ../../protocol/transport/webrtc/greeting.h
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  add_custom_target(zeno_web_package DEPENDS zeno ${CMAKE_CURRENT_SOURCE_DIR}/src/structs.ts)
endif()
