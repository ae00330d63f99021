# Builds for this machine, against what cmake/pinned/build.sh has put in the build folder instead of the system's libraries.

# A trial compile reads this file too, from a build folder of its own but in the same environment.
get_property(is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT is_trial)
  set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_BINARY_DIR}/pinned/lib/pkgconfig)
  set(ENV{PKG_CONFIG_PATH} "")
endif()
