include(${CMAKE_CURRENT_LIST_DIR}/bt-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/bt-add-plugin.cmake)
