# What must be the same on a GPU and on the simulator. The Catch2 files run on both.
# errors.cu and counters.cu are recorded on a GPU, and test_simulator.py compares.
book_program(conformance-errors errors errors.cu)
target_compile_options(conformance-errors PRIVATE -UNDEBUG)
book_program(conformance-counters counters counters.cu)
book_all_target(conformance)
add_dependencies(conformance-all conformance-errors conformance-counters)

if(Catch2_FOUND)
  foreach(name atomics groups half launch maths memory streams warp wmma)
    book_catch_tests(conformance-${name} ${name}.cu)
  endforeach()
endif()
