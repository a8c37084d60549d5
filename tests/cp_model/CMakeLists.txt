# These run in the environment that scripts/setup makes, with OR-Tools and the libraries built on it.
file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME cp-model/${name}
           COMMAND ${PROJECT_SOURCE_DIR}/build/peers/bin/python -B -m pytest -q ${file})
  set_tests_properties(cp-model/${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/lib/bt/python;BT_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
