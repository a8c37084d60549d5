bt_add_layer(check)
target_link_libraries(bt_check PUBLIC bt_solve)
