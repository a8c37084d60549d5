find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)

bt_add_layer(cli
  commands/check.cpp commands/describe.cpp commands/new.cpp commands/schema.cpp commands/solve.cpp
  commands/verify.cpp
  config.cpp exit_status.cpp flags.cpp json_format.cpp json_writer.cpp layout.cpp log.cpp
  output.cpp result_file.cpp run_reporter.cpp settings.cpp setup.cpp text_format.cpp units.cpp
  yaml_settings.cpp)
target_link_libraries(bt_cli PUBLIC bt_check bt_run
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json spdlog::spdlog
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

add_executable(bt-run main.cpp)
add_executable(bt::run ALIAS bt-run)
target_link_libraries(bt-run PRIVATE bt_cli)
target_compile_definitions(bt-run PRIVATE BT_VERSION="${PROJECT_VERSION}")
set_target_properties(bt-run PROPERTIES EXPORT_NAME run RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
