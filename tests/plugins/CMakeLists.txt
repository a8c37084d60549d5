file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  bt_add_plugin(${name} ${source})
  # The benchmarks time the plain models too.
  if(NOT name MATCHES "^plain_")
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endforeach()
target_link_libraries(ranked_ruler PRIVATE bt::constraints)
# These are searched at each level. The rest have one, as a user's plugin does.
foreach(name generated_max generated_min generated_plain generated_total hashed_tree)
  target_compile_definitions(${name} PRIVATE BT_ALL_CPU_LEVELS)
endforeach()
# Their speed does not matter, and unoptimised they compile for one CPU level.
foreach(name bad_drawing faulty slow)
  target_compile_options(${name} PRIVATE -O0)
endforeach()

foreach(name nqueens sliding tour yahtzee)
  bt_add_plugin(example_${name} ${PROJECT_SOURCE_DIR}/examples/cpp/${name}.cpp)
endforeach()

# The tests build these as a user would. They are targets so that they are linted.
bt_add_plugin(c_example EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/c/change.c)
bt_add_plugin(new_template EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/cli/template/model.cpp)
