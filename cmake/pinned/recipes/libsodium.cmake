# Debian's archive has no configure script. These definitions are what it would find.

file(GLOB_RECURSE sources ${SOURCE}/src/libsodium/*.c)
set(headers ${SOURCE}/src/libsodium/include)
file(COPY ${SOURCE}/builds/msvc/version.h DESTINATION ${headers}/sodium)
add_library(sodium STATIC ${sources})
target_include_directories(sodium PRIVATE ${headers}/sodium)
target_compile_options(sodium PRIVATE -fno-strict-aliasing -fno-strict-overflow)
target_compile_definitions(sodium PRIVATE
  CONFIGURED=1 SODIUM_STATIC _GNU_SOURCE NATIVE_LITTLE_ENDIAN HAVE_C_VARARRAYS HAVE_ATOMIC_OPS)

# The library chooses among these at run time.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_compile_definitions(sodium PRIVATE
    HAVE_TI_MODE HAVE_INLINE_ASM HAVE_CPUID HAVE__XGETBV HAVE_MMINTRIN_H HAVE_EMMINTRIN_H HAVE_PMMINTRIN_H
    HAVE_TMMINTRIN_H HAVE_SMMINTRIN_H HAVE_AVXINTRIN_H HAVE_AVX2INTRIN_H HAVE_WMMINTRIN_H)
  set_source_files_properties(${SOURCE}/src/libsodium/sodium/runtime.c PROPERTIES
    COMPILE_OPTIONS "-mxsave;-include;immintrin.h")
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_definitions(sodium PRIVATE
    HAVE_PTHREAD HAVE_WEAK_SYMBOLS HAVE_EXPLICIT_BZERO HAVE_SYS_RANDOM_H HAVE_GETRANDOM HAVE_POSIX_MEMALIGN)
endif()

install(TARGETS sodium)
install(DIRECTORY ${headers}/ TYPE INCLUDE FILES_MATCHING PATTERN *.h PATTERN private EXCLUDE)
describe(libsodium LICENSE -DSODIUM_STATIC -lsodium)
