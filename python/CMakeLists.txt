find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

set(package lib/bt/python/btsolve)

# It is linked with the layers and not with bt::solver, so that it needs no other file of bt's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(btsolve MODULE WITH_SOABI ${sources} ${PROJECT_SOURCE_DIR}/cli/config/units.cpp
  ${PROJECT_SOURCE_DIR}/core/solve/library/checked_options.cpp
  ${PROJECT_SOURCE_DIR}/core/solve/library/library_call.cpp)
target_link_libraries(btsolve PRIVATE bt_check bt::constraints flatzinc_reader pybind11::headers)
target_include_directories(btsolve PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(btsolve PRIVATE BT_VERSION="${PROJECT_VERSION}")
target_link_options(btsolve PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
# Most of the time to compile goes on pybind11's headers and templates, and little of a run is here.
target_compile_options(btsolve PRIVATE -O1)
set_target_properties(btsolve PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${package}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The build tree is laid out like an install.
file(GLOB modules CONFIGURE_DEPENDS btsolve/*.py btsolve/*.pyi btsolve/py.typed)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${package})
foreach(module ${modules})
  get_filename_component(name ${module} NAME)
  file(CREATE_LINK ${module} ${PROJECT_BINARY_DIR}/${package}/${name} SYMBOLIC)
endforeach()

# In a wheel the package is the prefix, and so holds bin, include, lib and share.
set(prefix ../../../..)
if(SKBUILD)
  set(package .)
  set(prefix .)
  install(FILES _btsolve_launcher.py DESTINATION ${SKBUILD_PLATLIB_DIR})
endif()
target_compile_definitions(btsolve PRIVATE BT_PREFIX_FROM_PACKAGE="${prefix}")
install(TARGETS btsolve LIBRARY DESTINATION ${package})
install(FILES ${modules} DESTINATION ${package})
