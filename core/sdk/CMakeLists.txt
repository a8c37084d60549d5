add_library(bt_sdk INTERFACE)
add_library(bt::sdk ALIAS bt_sdk)
set_target_properties(bt_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(bt_sdk INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(bt_sdk INTERFACE cxx_std_20)
