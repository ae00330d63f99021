# A studio's project that fetches Zeno from ZENO_URL, and builds the examples that EXAMPLES lists.
cmake_minimum_required(VERSION 3.21)
project(studio LANGUAGES C)

include(FetchContent)
FetchContent_Declare(zeno GIT_REPOSITORY ${ZENO_URL} GIT_TAG main)
FetchContent_MakeAvailable(zeno)

foreach(example ${EXAMPLES})
  add_subdirectory(${zeno_SOURCE_DIR}/examples/${example} ${example})
endforeach()
