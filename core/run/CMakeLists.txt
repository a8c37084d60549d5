bt_add_layer(run EXCEPT "^cluster/mpi/")
target_link_libraries(bt_run PUBLIC bt_solve)
# It compiles sooner than at -O3, and the time of a run goes elsewhere.
target_compile_options(bt_run PRIVATE $<$<CONFIG:Release>:-O2>)
