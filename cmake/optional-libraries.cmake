# Run by cpack. dpkg-shlibdeps takes no dependency from a library that debian/shlibs.local lists
# without a package, and cpack removes that folder before it makes the archive.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
foreach(library ${CPACK_BT_OPTIONAL_LIBRARIES})
  get_filename_component(file ${library} REALPATH)
  if(file MATCHES "([^/]+)\\.so\\.([0-9]+)")
    file(APPEND ${CPACK_TEMPORARY_DIRECTORY}/debian/shlibs.local "${CMAKE_MATCH_1} ${CMAKE_MATCH_2}\n")
  endif()
endforeach()
