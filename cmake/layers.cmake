# Makes the current folder the library bt_<name>, whose headers are included as "<name>/...". Its
# include path holds a link to this folder alone, so a wrong-way include does not compile.
function(bt_add_layer name)
  add_library(bt_${name} STATIC ${ARGN})
  set(include_root ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${name} SYMBOLIC)
  target_include_directories(bt_${name} PUBLIC ${include_root})
endfunction()
