bt_add_layer(run
  batch.cpp blame.cpp checkpoint.cpp clerk.cpp convoy.cpp fingerprint.cpp input.cpp ledger.cpp
  ordered_output.cpp peers.cpp record.cpp result.cpp signals.cpp supervisor.cpp together.cpp
  trader.cpp)
target_link_libraries(bt_run PUBLIC bt_search)
