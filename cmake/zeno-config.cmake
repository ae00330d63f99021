include(${CMAKE_CURRENT_LIST_DIR}/zeno-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/step.cmake)
