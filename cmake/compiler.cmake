# The flags that every target gets, and the ways to declare one.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Where systems differ, NAME_posix.c and NAME_windows.c implement the same header.
if(WIN32)
  set(ZENO_PLATFORM windows)
  # MinGW's own printf and strtod, which follow ISO C, and offsets that reach past 2 GiB.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _FILE_OFFSET_BITS=64)
  include_directories(SYSTEM ${CMAKE_CURRENT_LIST_DIR}/mingw)
else()
  set(ZENO_PLATFORM posix)
endif()

# Assertions guard our own invariants and stay in every build.
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELWITHDEBINFO "${CMAKE_C_FLAGS_RELWITHDEBINFO}")

# A project that builds Zeno within itself may have turned on fast arithmetic for everything.
add_compile_options(-fno-fast-math)
# A fused multiply-add rounds once where a multiply and an add round twice, so fusing would make machines disagree.
add_compile_options(-ffp-contract=off -fno-math-errno)
# Where GCC 12 pairs up two conversions from double to float and back, it drops the rounding.
add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-fno-tree-slp-vectorize>)
add_compile_definitions(_GNU_SOURCE ZENO_VERSION="${PROJECT_VERSION}")

if(ZENO_SANITIZE)
  add_compile_options(-fsanitize=${ZENO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ZENO_SANITIZE})
endif()

set(ZENO_WARNINGS -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wdouble-promotion -Wshadow -Wcast-qual
                  -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla)
if(ZENO_WARNINGS_AS_ERRORS)
  list(APPEND ZENO_WARNINGS -Werror)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/step.cmake)

# A library in PART/NAME/ has PART/ as its include root, so a header of a part that it does not link is not found.
function(zeno_library name)
  add_library(${name} STATIC ${ARGN})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH include_root)
  target_include_directories(${name} PUBLIC ${include_root})
  target_compile_options(${name} PRIVATE ${ZENO_WARNINGS})
  # These two define the public functions, whose types `./dev abi` reads from the debug information.
  if(PROJECT_IS_TOP_LEVEL AND name MATCHES "^zeno_(client|host)$")
    target_compile_options(${name} PRIVATE -g)
  endif()
endfunction()

function(zeno_program name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_compile_options(${name} PRIVATE ${ZENO_WARNINGS})
endfunction()
