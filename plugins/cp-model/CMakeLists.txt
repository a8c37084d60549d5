# The classes that protoc makes of the schema, and the bytes of its descriptor.
find_package(Protobuf CONFIG QUIET)  # from version 22, only this knows the libraries that it needs
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf MODULE)
endif()
if(NOT TARGET protobuf::libprotobuf OR NOT TARGET protobuf::protoc)
  message(FATAL_ERROR "The cp-model plugin needs protobuf (in Debian: libprotobuf-dev protobuf-compiler)")
endif()

# They are written as the build is configured, so that the linter finds them without one.
get_target_property(protoc protobuf::protoc LOCATION)
set(written ${CMAKE_CURRENT_BINARY_DIR}/written)
file(MAKE_DIRECTORY ${written})
execute_process(COMMAND ${protoc} --cpp_out=${written} --descriptor_set_out=${written}/schema.bin schema.proto
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
foreach(file schema.pb.cc schema.pb.h)
  file(COPY_FILE ${written}/${file} ${CMAKE_CURRENT_BINARY_DIR}/${file} ONLY_IF_DIFFERENT)
endforeach()
file(READ ${written}/schema.bin bytes HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${bytes})
file(CONFIGURE OUTPUT schema.inc CONTENT "${bytes}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS schema.proto)

add_library(cp_model_schema STATIC ${CMAKE_CURRENT_BINARY_DIR}/schema.pb.cc)
target_include_directories(cp_model_schema SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cp_model_schema PUBLIC protobuf::libprotobuf)
target_compile_options(cp_model_schema PRIVATE -w -O2)
set_target_properties(cp_model_schema PROPERTIES EXPORT_COMPILE_COMMANDS OFF
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
