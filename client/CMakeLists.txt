add_subdirectory(library)
add_subdirectory(viewer)
add_subdirectory(player)
add_subdirectory(bots)
