# What bt-run shares with the library, and then the library's own front.
bt_add_layer(solve EXCEPT "^library/")
target_link_libraries(bt_solve PUBLIC bt_search)

file(GLOB sources CONFIGURE_DEPENDS library/*.cpp)
add_library(bt_solver SHARED ${sources})
add_library(bt::solver ALIAS bt_solver)
set_target_properties(bt_solver PROPERTIES
  OUTPUT_NAME bt-solver EXPORT_NAME solver SOVERSION ${BT_LIBRARY_VERSION}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(bt_solver PUBLIC bt::sdk PRIVATE bt_solve Boost::headers)
target_include_directories(bt_solver INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${PROJECT_SOURCE_DIR}/core/search/include>")
# The kernels are compiled in the user's program, and need what bt_add_plugin gives a plugin.
target_compile_options(bt_solver PUBLIC $<$<CONFIG:>:-O3> INTERFACE -ffp-contract=off)
