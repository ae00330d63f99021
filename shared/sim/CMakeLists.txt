include(controller.cmake)
include(world.cmake)
