find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
bt_add_layer(cli ${sources})
target_compile_definitions(bt_cli PUBLIC BT_VERSION="${PROJECT_VERSION}")
target_link_libraries(bt_cli PUBLIC bt_check bt_run
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json spdlog::spdlog ${CMAKE_DL_LIBS}
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

add_executable(bt-run main.cpp)
add_executable(bt::run ALIAS bt-run)
target_link_libraries(bt-run PRIVATE bt_cli)
set_target_properties(bt-run PROPERTIES EXPORT_NAME run RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
