bt_add_layer(system)
target_link_libraries(bt_system PUBLIC Threads::Threads)
