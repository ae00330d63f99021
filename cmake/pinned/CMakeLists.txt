# Builds and installs one static library: recipes/${PACKAGE}.cmake says how, from the source in ${SOURCE}.

cmake_minimum_required(VERSION 3.21)
project(pinned C)

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -ffunction-sections -fdata-sections -ffile-prefix-map=${SOURCE}=${PACKAGE}")
if(WIN32)
  # MinGW's linker drops no such section, and takes longer for each.
  string(REPLACE "-ffunction-sections -fdata-sections" "" CMAKE_C_FLAGS_RELEASE ${CMAKE_C_FLAGS_RELEASE})
elseif(NOT EMSCRIPTEN)
  add_compile_options(-fstack-protector-strong)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

# Installs the licence, and a pkg-config file that works wherever the tree is put.
function(describe name licence cflags libraries)
  file(WRITE ${PROJECT_BINARY_DIR}/${name}.pc
    "prefix=\${pcfiledir}/../..\nName: ${name}\nDescription: ${name}\nVersion: ${VERSION}\n"
    "Cflags: -I\${prefix}/include ${cflags}\nLibs: -L\${prefix}/lib ${libraries}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
  install(FILES ${SOURCE}/${licence} DESTINATION licences RENAME ${PACKAGE}.txt)
endfunction()

include(recipes/${PACKAGE}.cmake)
