bt_add_layer(run batch.cpp blame.cpp input.cpp ordered_output.cpp result.cpp signals.cpp supervisor.cpp)
target_link_libraries(bt_run PUBLIC bt_search)
