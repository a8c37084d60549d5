find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
set(yaml yaml-cpp)
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
endif()

bt_add_layer(cli EXCEPT "^(main.cpp|flatzinc/|template/)")
target_compile_definitions(bt_cli PUBLIC BT_VERSION="${PROJECT_VERSION}")
target_link_libraries(bt_cli PUBLIC bt_check bt_run
  PRIVATE Boost::program_options nlohmann_json::nlohmann_json spdlog::spdlog ${CMAKE_DL_LIBS} ${yaml})

# It compiles far sooner than at -O3.
target_compile_options(bt_cli PRIVATE $<$<CONFIG:Release>:-O2>)

add_executable(bt-run main.cpp)
add_executable(bt::run ALIAS bt-run)
target_link_libraries(bt-run PRIVATE bt_cli)
set_target_properties(bt-run PROPERTIES EXPORT_NAME run RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Loading these two is a sixth of a short run, so an archive beside one is linked in its place.
foreach(library Boost::program_options ${yaml})
  get_target_property(file ${library} LOCATION)
  if(file MATCHES "^(.*)\\.so[.0-9]*$")
    if(EXISTS ${CMAKE_MATCH_1}.a)
      target_link_libraries(bt-run PRIVATE ${CMAKE_MATCH_1}.a)
    endif()
  endif()
endforeach()
target_link_options(bt-run PRIVATE LINKER:--as-needed)

add_executable(fzn-bt flatzinc/child_process.cpp flatzinc/main.cpp flatzinc/minizinc_caller.cpp)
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
