# What other projects use, under the same names whether Zeno is installed or built within them.

include(GNUInstallDirs)

set(ZENO_PUBLIC_LIBRARIES "")
set(ZENO_PROGRAMS "")

function(zeno_publish target name)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  add_library(zeno::${name} ALIAS ${target})
  set(ZENO_PUBLIC_LIBRARIES ${ZENO_PUBLIC_LIBRARIES} ${target} PARENT_SCOPE)
endfunction()

# libzeno-NAME.so holds the objects of `inside`, whose public functions alone are visible, and what they need of the
# rest. The soname names the release whose ABI the library keeps, so it does not follow the version.
function(zeno_shared_library target name inside)
  add_library(${target} SHARED $<TARGET_OBJECTS:${inside}>)
  target_link_libraries(${target} PRIVATE ${inside})
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL,--gc-sections,--as-needed)
  # ENet keeps a pointer to our allocator for the whole process, so dlclose must not unmap it.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete)
  if(NOT ZENO_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME zeno-${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION 0.1
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

add_library(zeno_public_mode INTERFACE)
target_include_directories(zeno_public_mode INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/shared/include>)
zeno_publish(zeno_public_mode mode)

zeno_shared_library(zeno_public_client client zeno_client)
target_include_directories(zeno_public_client INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>)
target_link_libraries(zeno_public_client INTERFACE zeno_public_mode)
zeno_publish(zeno_public_client client)

if(ZENO_BUILD_SERVER)
  zeno_shared_library(zeno_public_server server zeno_host)
  target_link_libraries(zeno_public_server INTERFACE zeno_public_mode)
  zeno_publish(zeno_public_server server)
endif()

foreach(program zeno-server zeno-client zeno-bots zeno-map)
  if(TARGET ${program})
    add_executable(zeno::${program} ALIAS ${program})
    list(APPEND ZENO_PROGRAMS ${program})
  endif()
endforeach()
