# A toolchain file for building on Debian x86-64 for aarch64. It uses GCC unless CMAKE_C_COMPILER names clang.
# ZENO_ARM64_ROOT is a folder into which the arm64 packages of the dependencies have been unpacked.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER_TARGET aarch64-linux-gnu)
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
endif()

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZENO_ARM64_ROOT)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${ZENO_ARM64_ROOT}/usr/include)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${ZENO_ARM64_ROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${ZENO_ARM64_ROOT}/usr/lib/aarch64-linux-gnu/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
