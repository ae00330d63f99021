if(NOT ZENO_BUILD_VIEWER)
  return()
endif()

set(packages sdl2 cglm stb)
if(NOT WIN32)
  list(APPEND packages fontconfig)
endif()
pkg_check_modules(GRAPHICS QUIET IMPORTED_TARGET ${packages})
list(JOIN packages ", " names)
if(NOT GRAPHICS_FOUND AND ZENO_BUILD_VIEWER STREQUAL "AUTO")
  message(STATUS "zeno-client will have no window, which needs ${names}")
  return()
elseif(NOT GRAPHICS_FOUND)
  message(FATAL_ERROR "The window needs ${names}; install them, or set ZENO_BUILD_VIEWER to OFF")
endif()

zeno_library(zeno_viewer
  input.c live.c playback.c viewer.c platform/desktop_${ZENO_PLATFORM}.c
  render/camera.c render/canvas.c render/draw_list.c render/entity_shape.c render/font.c render/level.c
  render/objects.c render/opengl.c render/palette.c render/renderer.c render/scene.c render/shaders.c render/window.c
  ui/action_flashes.c ui/bindings.c ui/buttons.c ui/chat.c ui/controller_panel.c ui/entities.c ui/event_feed.c
  ui/game_hud.c ui/hud.c ui/models.c ui/network_panel.c ui/overlays.c ui/tags.c ui/tuning_panel.c ui/ui.c ui/widgets.c)
target_link_libraries(zeno_viewer PUBLIC zeno_client zeno_program PkgConfig::GRAPHICS)
