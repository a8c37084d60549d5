bt_add_layer(check checker.cpp explorer.cpp pairs.cpp portrait.cpp samples.cpp)
target_link_libraries(bt_check PUBLIC bt_search)
