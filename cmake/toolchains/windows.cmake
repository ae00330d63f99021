# Builds on Linux for 64-bit Windows with MinGW, against what cmake/pinned/build.sh has put in the build folder.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# GCC spills AVX registers as if the stack were aligned to 32 bytes, and Windows aligns it to 16.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
# A player has none of MinGW's DLLs.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

# A trial compile reads this file too, from a build folder of its own but in the same environment.
get_property(is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT is_trial)
  set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/pinned/lib/pkgconfig)
  set(ENV{PKG_CONFIG_PATH} "")
endif()
