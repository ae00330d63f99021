# What other projects use, under the same names whether Zeno is installed or built within them.

include(GNUInstallDirs)
if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/shared_library_windows.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/shared_library_elf.cmake)
endif()

set(ZENO_PUBLIC_LIBRARIES "")
set(ZENO_PROGRAMS "")

function(zeno_publish target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_library(zeno::${name} ALIAS ${target})
  set(ZENO_PUBLIC_LIBRARIES ${ZENO_PUBLIC_LIBRARIES} ${target} PARENT_SCOPE)
endfunction()

add_library(zeno_public_mode INTERFACE)
target_include_directories(zeno_public_mode INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shared/include>)
zeno_publish(zeno_public_mode mode)

# A page gets the client from zeno_add_web_client.
if(EMSCRIPTEN)
  return()
endif()

zeno_shared_library(zeno_public_client client zeno_client)
target_include_directories(zeno_public_client INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>)
target_link_libraries(zeno_public_client INTERFACE zeno_public_mode)
zeno_publish(zeno_public_client client)

if(ZENO_BUILD_SERVER)
  zeno_shared_library(zeno_public_server server zeno_host)
  # ENet keeps a pointer to a listener's allocator for the whole process, so dlclose must not unmap it.
  target_link_options(zeno_public_server PRIVATE LINKER:-z,nodelete)
  target_link_libraries(zeno_public_server INTERFACE zeno_public_mode)
  zeno_publish(zeno_public_server server)
endif()

foreach(program zeno-server zeno-client zeno-bots zeno-map)
  if(TARGET ${program})
    add_executable(zeno::${program} ALIAS ${program})
    list(APPEND ZENO_PROGRAMS ${program})
  endif()
endforeach()
