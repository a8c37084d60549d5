bt_add_layer(search)
target_link_libraries(bt_search PUBLIC bt_host bt_system PRIVATE Boost::headers)
target_include_directories(bt_search SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
