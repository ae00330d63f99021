# Defences that turn a memory fault into a stop. Each is used where the compiler has it; tests/access reads the result.

include(CheckCCompilerFlag)
include(CheckCSourceCompiles)
include(CheckPIESupported)

option(ZENO_HARDEN "Build with the stack protector, fortified calls and read-only relocations" ON)

function(zeno_harden)
  set(flags -fstack-protector-strong)
  if(WIN32)
    # MinGW keeps the checks in a library that this flag brings. Its linker turns on ASLR and DEP by itself.
    add_link_options(-fstack-protector-strong)
  else()
    check_pie_supported(LANGUAGES C)
    add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack)
    list(APPEND flags -fstack-clash-protection -fcf-protection=full -mbranch-protection=standard)
  endif()

  # Clang only warns of a flag that means nothing for the target.
  set(CMAKE_REQUIRED_FLAGS -Werror)
  set(CMAKE_REQUIRED_QUIET ON)
  foreach(flag ${flags})
    string(MAKE_C_IDENTIFIER "ZENO_HAS${flag}" is_supported)
    check_c_compiler_flag(${flag} ${is_supported})
    if(${is_supported})
      add_compile_options(${flag})
    endif()
  endforeach()

  # Fortified calls need the optimiser, and hide from the sanitizers what they do.
  if(NOT ZENO_SANITIZE)
    set(CMAKE_REQUIRED_FLAGS "-Werror -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3")
    check_c_source_compiles("#include <string.h>\nint main(void) { return 0; }" ZENO_HAS_FORTIFY_3)
    set(fortify -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=$<IF:$<BOOL:${ZENO_HAS_FORTIFY_3}>,3,2>)
    add_compile_options("$<$<CONFIG:Release,RelWithDebInfo,MinSizeRel>:${fortify}>")
  endif()
endfunction()

if(ZENO_HARDEN)
  zeno_harden()
endif()
