find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB strategies CONFIGURE_DEPENDS strategies/*.cpp)
file(GLOB shared CONFIGURE_DEPENDS *.cpp)
bt_add_layer(search ${shared} ${strategies})
# Each strategy has its own `search` and `options`, so they are linted apart.
set_source_files_properties(${strategies} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(bt_search PUBLIC bt_host Threads::Threads PRIVATE Boost::headers)
target_include_directories(bt_search SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
