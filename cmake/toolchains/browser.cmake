# Builds WebAssembly with Emscripten, against what cmake/pinned/build.sh has put in the build folder.

find_program(ZENO_EM_CONFIG em-config REQUIRED)
execute_process(COMMAND ${ZENO_EM_CONFIG} EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_C_FLAGS_INIT -msimd128)
# Emscripten has none of those defences. WebAssembly keeps return addresses out of memory instead.
set(ZENO_HARDEN OFF CACHE BOOL "")

# A trial compile reads this file too, from a build folder of its own but in the same environment.
get_property(is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT is_trial)
  set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/pinned/lib/pkgconfig)
  set(ENV{PKG_CONFIG_PATH} "")
  list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_BINARY_DIR}/pinned)
endif()
