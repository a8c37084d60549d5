# bt_add_plugin(NAME SOURCE...) builds NAME.so, which bt-run can load.
function(bt_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE bt::sdk)
  set_target_properties(${name} PROPERTIES
    PREFIX "" SUFFIX ".so"
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # The kernels are compiled inside the plugin, and are vectorised only at -O3. Fused arithmetic
  # would round differently from one CPU level to the next.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3> -ffp-contract=off)
endfunction()
