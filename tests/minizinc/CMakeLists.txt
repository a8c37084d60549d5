# scripts/minizinc builds and runs the release preset, so no other build is tested by it.
if(PROJECT_BINARY_DIR STREQUAL "${PROJECT_SOURCE_DIR}/build/release")
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME minizinc/script
    COMMAND Python::Interpreter -B -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/script_test.py)
  set_tests_properties(minizinc/script PROPERTIES RUN_SERIAL ON)
endif()
