find_package(Python REQUIRED COMPONENTS Interpreter)

file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file ${files})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME python/${name} COMMAND Python::Interpreter -B -m pytest -q ${file})
  set_tests_properties(python/${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/lib/bt/python;BT_BUILD=${PROJECT_BINARY_DIR}")
endforeach()
