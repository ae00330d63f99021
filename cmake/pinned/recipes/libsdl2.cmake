# For Windows. The viewer uses only a window, OpenGL, the keyboard and the mouse.

foreach(part SHARED TEST AUDIO RENDER JOYSTICK HAPTIC HIDAPI POWER SENSOR LOCALE MISC DIRECTX XINPUT WASAPI VULKAN
             OPENGLES OFFSCREEN DUMMYVIDEO ASSEMBLY)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${SOURCE} sdl EXCLUDE_FROM_ALL)
set_target_properties(SDL2-static PROPERTIES EXCLUDE_FROM_ALL OFF)

install(TARGETS SDL2-static)
install(DIRECTORY ${PROJECT_BINARY_DIR}/sdl/include/SDL2 ${PROJECT_BINARY_DIR}/sdl/include-config-release/SDL2 TYPE INCLUDE)
describe(sdl2 LICENSE.txt "-I\${prefix}/include/SDL2 -DSDL_MAIN_HANDLED"
         "-lSDL2 -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm")
