# Each baseline gets the best that the compiler can do for this machine.
foreach(name queens_by_hand yahtzee_by_table)
  add_executable(${name} ${name}.cpp)
  target_include_directories(${name} PRIVATE ..)
  target_compile_options(${name} PRIVATE -O3 -march=native)
endforeach()
