find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)

bt_add_layer(cli EXCEPT "^(main.cpp|flatzinc/|template/)")
target_compile_definitions(bt_cli PUBLIC BT_VERSION="${PROJECT_VERSION}")
target_link_libraries(bt_cli PUBLIC bt_check bt_run
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json spdlog::spdlog ${CMAKE_DL_LIBS}
  $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

add_executable(bt-run main.cpp)
add_executable(bt::run ALIAS bt-run)
target_link_libraries(bt-run PRIVATE bt_cli)
set_target_properties(bt-run PROPERTIES EXPORT_NAME run RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_executable(fzn-bt flatzinc/main.cpp flatzinc/protocol.cpp flatzinc/standard_flags.cpp)
target_link_libraries(fzn-bt PRIVATE bt_cli Boost::program_options)
set_target_properties(fzn-bt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# The build tree is laid out like an install, so that bt-run finds its files by one rule.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/bt)
foreach(pair "configs;configs" "cli/report/page;report" "cli/template;template")
  list(GET pair 0 folder)
  list(GET pair 1 name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/bt/${name} SYMBOLIC)
endforeach()
set(minizinc ${PROJECT_BINARY_DIR}/share/minizinc)
configure_file(${PROJECT_SOURCE_DIR}/share/minizinc/solvers/bt.msc.in ${minizinc}/solvers/bt.msc @ONLY)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/share/minizinc/bt ${minizinc}/bt SYMBOLIC)
