bt_add_layer(check)
target_link_libraries(bt_check PUBLIC bt_solve)
# It compiles sooner than at -O3, and the time of a run goes elsewhere.
target_compile_options(bt_check PRIVATE $<$<CONFIG:Release>:-O2>)
