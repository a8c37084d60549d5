# bt-run finds its files from where it stands, so these folders are fixed and the install can move.
# The build tree has the same layout, and so serves as a package too.
include(CMakePackageConfigHelpers)
set(package lib/cmake/bt)

install(TARGETS bt_sdk bt-run EXPORT bt-targets RUNTIME DESTINATION bin)
install(DIRECTORY core/sdk/include/bt DESTINATION include)
install(DIRECTORY configs DESTINATION share/bt)
install(DIRECTORY docs/ DESTINATION share/doc/bt)
install(FILES README.md LICENSE DESTINATION share/doc/bt)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/bt)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/configs ${PROJECT_BINARY_DIR}/share/bt/configs SYMBOLIC)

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
