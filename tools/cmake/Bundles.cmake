# Where no GPU could run the programs, `tools/book test` joins them into a few files and
# names those in BOOK_BUNDLES. nvcc then compiles and links all of the code, but reads
# the large headers a few times instead of once for each program.

# These targets are built singly all the same. One chapter tests the rules that build the
# rest, and nvcc 13.0's front end never ends on a bundle of the conformance tests.
set(BOOK_ALWAYS_BUILT "^(09-tiling$|common-|conformance-)")

foreach(source IN LISTS BOOK_BUNDLES)
  cmake_path(GET source STEM name)
  add_executable(bundle-${name} "${source}")
  # Some programs now end in two return statements.
  target_compile_options(bundle-${name} PRIVATE -diag-suppress=111)
  target_link_libraries(bundle-${name} PRIVATE Catch2::Catch2WithMain)
  if(TARGET CUDA::cublas)
    target_link_libraries(bundle-${name} PRIVATE CUDA::cublas)
    target_compile_definitions(bundle-${name} PRIVATE WITH_CUBLAS)
  endif()
endforeach()
