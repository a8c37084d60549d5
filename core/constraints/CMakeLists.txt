bt_add_layer(constraints)
add_library(bt::constraints ALIAS bt_constraints)
target_link_libraries(bt_constraints PUBLIC bt::sdk)
