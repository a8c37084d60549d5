# The reader apart from the plugin, since btsolve.load uses it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources plugin.cpp)
add_library(flatzinc_reader STATIC ${sources})
target_include_directories(flatzinc_reader PUBLIC ..)
target_link_libraries(flatzinc_reader PUBLIC bt::constraints)
set_target_properties(flatzinc_reader PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(flatzinc_reader PRIVATE $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>)
bt_compile_in_groups(flatzinc_reader)
