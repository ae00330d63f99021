if(NOT ZENO_BUILD_VIEWER)
  return()
endif()

set(packages sdl2 epoxy cglm stb fontconfig)
pkg_check_modules(GRAPHICS QUIET IMPORTED_TARGET ${packages})
list(JOIN packages ", " names)
if(NOT GRAPHICS_FOUND AND ZENO_BUILD_VIEWER STREQUAL "AUTO")
  message(STATUS "zeno-client will have no window, which needs ${names}")
  return()
elseif(NOT GRAPHICS_FOUND)
  message(FATAL_ERROR "The window needs ${names}; install them, or set ZENO_BUILD_VIEWER to OFF")
endif()

zeno_library(zeno_viewer
  bindings.c camera.c canvas.c controller_panel.c figures.c font.c hud.c interaction.c live.c memories.c
  network_panel.c overlays.c palette.c playback.c renderer.c scene.c shaders.c sketch.c tuning_panel.c viewer.c
  widgets.c window.c)
target_link_libraries(zeno_viewer PUBLIC zeno_client zeno_program PkgConfig::GRAPHICS)
