# zeno_add_step(TARGET [MODULE|OBJECT] SOURCES file...)
#
# Builds a game's step so that it gives the same bits on every machine. A MODULE, the default, is TARGET.so for --step,
# or on Windows TARGET.dll. An OBJECT is for a program to link in. List the step's own headers among the sources, so
# that its hash covers them.

function(zeno_add_step target)
  cmake_parse_arguments(PARSE_ARGV 1 step "MODULE;OBJECT" "" SOURCES)
  if(step_UNPARSED_ARGUMENTS OR NOT step_SOURCES OR (step_MODULE AND step_OBJECT))
    message(FATAL_ERROR "The form is zeno_add_step(TARGET [MODULE|OBJECT] SOURCES file...)")
  endif()

  if(MSVC)
    message(FATAL_ERROR "A step needs the arithmetic flags of GCC or Clang; on Windows, build ${target} with MinGW-w64")
  endif()

  if(step_OBJECT)
    add_library(${target} OBJECT ${step_SOURCES})
    target_link_libraries(${target} PUBLIC zeno::mode)
  else()
    # With no library to link to, a call of sin or rand is an error here instead of a correction on a player's screen.
    add_library(${target} MODULE ${step_SOURCES} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/step_memory.c)
    set_target_properties(${target} PROPERTIES PREFIX "" LINK_LIBRARIES "zeno::mode;gcc")
    target_link_options(${target} PRIVATE -nostdlib -fno-sanitize=all LINKER:--no-undefined)
    # Not every linker reads the script's ASSERT.
    target_link_options(${target} PRIVATE -fuse-ld=bfd)
    if(WIN32)
      # With no C library there is no DllMain either.
      target_link_options(${target} PRIVATE LINKER:--entry=0 ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/step_windows.ld)
    else()
      target_link_options(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/step.ld)
    endif()
    target_compile_options(${target} PRIVATE "SHELL:-fno-stack-protector -fno-sanitize=all -U_FORTIFY_SOURCE")
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

  # These follow the project's own flags, and SHELL keeps CMake from dropping one as a repeat.
  target_compile_options(${target} PRIVATE
    "SHELL:-fno-fast-math -ffp-contract=off -fno-builtin -fno-lto"
    "$<$<C_COMPILER_ID:GNU>:SHELL:-fno-tree-slp-vectorize>")

  zeno_hash_sources(hash ${step_SOURCES})
  target_compile_definitions(${target} PRIVATE ZENO_STEP_SOURCE_HASH="${hash}")
endfunction()

# Neither the files' names, nor their order, nor their line ends count. An edit makes the build configure itself again.
function(zeno_hash_sources result)
  set(hashes "")
  foreach(source IN LISTS ARGN)
    get_filename_component(source "${source}" ABSOLUTE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
    file(READ "${source}" text)
    string(REPLACE "\r\n" "\n" text "${text}")
    string(SHA256 hash "${text}")
    list(APPEND hashes ${hash})
  endforeach()
  list(SORT hashes)
  string(SHA256 hash "${hashes}")
  string(SUBSTRING ${hash} 0 16 hash)
  set(${result} ${hash} PARENT_SCOPE)
endfunction()
