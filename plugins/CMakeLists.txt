set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bt/plugins)

foreach(name nqueens yahtzee)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  bt_add_plugin(${name} ${sources})
  install(TARGETS ${name} LIBRARY DESTINATION lib/bt/plugins)
endforeach()
