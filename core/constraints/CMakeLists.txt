# A static library, so that a plugin that is made of constraints needs nothing else to run.
bt_add_layer(constraints)
add_library(bt::constraints ALIAS bt_constraints)
target_link_libraries(bt_constraints PUBLIC bt::sdk)
target_compile_options(bt_constraints PRIVATE -ffp-contract=off)
set_target_properties(bt_constraints PROPERTIES
  OUTPUT_NAME bt-constraints EXPORT_NAME constraints
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  INTERFACE_INCLUDE_DIRECTORIES
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include;${CMAKE_CURRENT_BINARY_DIR}/include>")
