# The only part of bt that needs MPI. bt-run loads it under a launcher, and never otherwise.
option(BT_WITH_MPI "Build the MPI link, if MPI is found" ON)
if(BT_WITH_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(NOT BT_WITH_MPI OR NOT MPI_C_FOUND)
  message(STATUS "Without MPI: bt-run will not spread over a cluster")
  return()
endif()

add_library(bt_mpi MODULE mpi_link.cpp)
target_include_directories(bt_mpi PRIVATE $<TARGET_PROPERTY:bt_run,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(bt_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(bt_mpi PRIVATE MPI::MPI_C)
set_target_properties(bt_mpi PROPERTIES PREFIX "" OUTPUT_NAME mpi-link
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/bt INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(bt-run bt_mpi)
install(TARGETS bt_mpi LIBRARY DESTINATION lib/bt)
