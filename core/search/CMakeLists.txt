bt_add_layer(search)
# Each strategy has its own `search` and `options`, so they are linted apart.
file(GLOB strategies strategies/*.cpp)
set_source_files_properties(${strategies} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(bt_search PUBLIC bt_host bt_system PRIVATE Boost::headers)
target_include_directories(bt_search SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
