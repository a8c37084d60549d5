find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)

bt_add_layer(host
  arguments.cpp boundary.cpp cpu.cpp instances.cpp kernels.cpp library.cpp model.cpp
  plain_kernels.cpp plugin.cpp replay.cpp)
target_link_libraries(bt_host PUBLIC bt::sdk fmt::fmt PRIVATE Boost::headers ${CMAKE_DL_LIBS})
target_compile_definitions(bt_host PRIVATE BOOST_DLL_USE_STD_FS)
