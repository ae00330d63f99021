add_subdirectory(wire)
add_subdirectory(transport)
add_subdirectory(recording)
