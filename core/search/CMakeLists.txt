find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB strategies CONFIGURE_DEPENDS strategies/*.cpp)
bt_add_layer(search
  beam_pass.cpp count.cpp crew.cpp depth_first.cpp dominance_table.cpp estimate.cpp job.cpp layer.cpp
  machine.cpp memo_table.cpp memory_budget.cpp ordered_dive.cpp origin.cpp registry.cpp
  share_done.cpp state_store.cpp team.cpp work_pool.cpp ${strategies})
# Each strategy has its own `search` and `options`, so they are linted apart.
set_source_files_properties(${strategies} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(bt_search PUBLIC bt_host Threads::Threads PRIVATE Boost::headers)
target_include_directories(bt_search SYSTEM PUBLIC ${XXHASH_INCLUDE_DIR})
