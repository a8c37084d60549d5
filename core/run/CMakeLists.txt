bt_add_layer(run EXCEPT "^cluster/mpi/")
target_link_libraries(bt_run PUBLIC bt_solve)
