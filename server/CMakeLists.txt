add_subdirectory(match)
add_subdirectory(host)
add_subdirectory(map_tool)
