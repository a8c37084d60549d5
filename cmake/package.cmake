# bt-run finds its files from where it stands, so these folders are fixed and the install can move.
# The build tree has the same layout, and so serves as a package too.
include(CMakePackageConfigHelpers)
set(package lib/cmake/bt)

install(TARGETS bt_sdk bt_constraints bt_solver bt-run EXPORT bt-targets
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(DIRECTORY core/sdk/include/bt core/constraints/include/bt core/search/include/bt core/solve/include/bt
        DESTINATION include)
install(TARGETS fzn-bt RUNTIME DESTINATION bin)
install(DIRECTORY share/minizinc/bt DESTINATION share/minizinc)
install(FILES ${PROJECT_BINARY_DIR}/share/minizinc/solvers/bt.msc DESTINATION share/minizinc/solvers)
install(DIRECTORY configs examples cli/template DESTINATION share/bt)
install(DIRECTORY cli/report/page/ DESTINATION share/bt/report)
install(DIRECTORY docs/ DESTINATION share/doc/bt)
install(FILES README.md LICENSE DESTINATION share/doc/bt)

install(EXPORT bt-targets NAMESPACE bt:: DESTINATION ${package})
export(EXPORT bt-targets NAMESPACE bt:: FILE ${package}/bt-targets.cmake)
# A plugin written for one release builds against every later one.
write_basic_package_version_file(${package}/bt-config-version.cmake COMPATIBILITY AnyNewerVersion)
foreach(file bt-config.cmake bt-add-plugin.cmake)
  configure_file(cmake/${file} ${package}/${file} COPYONLY)
endforeach()
foreach(file bt-config.cmake bt-config-version.cmake bt-add-plugin.cmake)
  install(FILES ${PROJECT_BINARY_DIR}/${package}/${file} DESTINATION ${package})
endforeach()

function(bt_pkg_config pc_name pc_description pc_flags pc_libraries)
  set(core ${PROJECT_SOURCE_DIR}/core)
  set(pc_include ${core}/sdk/include)
  set(pc_more_includes "-I${core}/constraints/include -I${core}/search/include -I${core}/solve/include ")
  configure_file(cmake/bt.pc.in lib/pkgconfig/${pc_name}.pc @ONLY)
  set(pc_include "\${prefix}/include")
  set(pc_more_includes "")
  configure_file(cmake/bt.pc.in installed/${pc_name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/installed/${pc_name}.pc DESTINATION lib/pkgconfig)
endfunction()
bt_pkg_config(bt "What a bt plugin needs, in C++" "-std=c++20 -fPIC -fvisibility=hidden" "")
bt_pkg_config(bt-c "What a bt plugin needs, in C" "-std=c11 -fPIC -fvisibility=hidden" "")
bt_pkg_config(bt-constraints "What a plugin or a program that is made of constraints needs"
              "-std=c++20 -fPIC -fvisibility=hidden" "-L\${prefix}/lib -lbt-constraints")
bt_pkg_config(bt-solver "bt as a library" -std=c++20
              "-L\${prefix}/lib -Wl,-rpath,\${prefix}/lib -lbt-solver -pthread")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The bt authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, make, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# MPI is loaded only under a launcher, so the package suggests it and does not depend on it.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "minizinc, openmpi-bin")
if(TARGET bt_mpi)
  set(CPACK_BT_OPTIONAL_LIBRARIES "")
  foreach(name ${MPI_C_LIB_NAMES})
    list(APPEND CPACK_BT_OPTIONAL_LIBRARIES ${MPI_${name}_LIBRARY})
  endforeach()
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/optional-libraries.cmake)
endif()
include(CPack)
