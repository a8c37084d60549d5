bt_add_layer(host)
target_link_libraries(bt_host PUBLIC bt::sdk bt_system fmt::fmt PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(bt_host PUBLIC BOOST_DLL_USE_STD_FS)
