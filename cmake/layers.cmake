# Compiles a target's files in groups, since most of the time goes on the headers that they share.
# A group of this size needs about a gigabyte, and a larger one saves little more.
# So a name in an unnamed namespace must be unique within its target. CMAKE_UNITY_BUILD=OFF undoes it.
function(bt_compile_in_groups target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 22)
  endif()
endfunction()

# Makes the current folder, with those under it, the library bt_<name>, whose headers are included
# as "<name>/...". Its include path holds a link to this folder alone, so a wrong-way include does
# not compile. Sources that match EXCEPT are left out. Headers in include/bt are public.
function(bt_add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" EXCEPT "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${layer_EXCEPT})
  endif()
  add_library(bt_${name} STATIC ${sources})
  # The layers also make up the shared library, which exports only what is marked.
  set_target_properties(bt_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  bt_compile_in_groups(bt_${name})
  target_compile_options(bt_${name} PRIVATE $<$<CONFIG:>:-O2>)
  if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING AND NOT SKBUILD)
    target_compile_options(bt_${name} PRIVATE -UNDEBUG)  # the tests run with assertions
  endif()
  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  target_include_directories(bt_${name} PUBLIC ${include_root})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(bt_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
  endif()
endfunction()
