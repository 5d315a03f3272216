# book_chapter(), the one call in a chapter's CMakeLists.txt, and the pieces it is made of.

# Sets RESULT if a bundle stands in for the target: see Bundles.cmake.
function(book_is_bundled target result)
  set(${result} FALSE PARENT_SCOPE)
  if(BOOK_BUNDLES AND NOT target MATCHES "${BOOK_ALWAYS_BUILT}")
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Builds one CUDA source file into a program called NAME in the current build folder.
function(book_program target name source)
  add_executable(${target} "${source}")
  book_is_bundled(${target} bundled)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                        EXCLUDE_FROM_ALL ${bundled})
  # Line numbers for compute-sanitizer and Nsight Compute. They do not change the code.
  target_compile_options(${target} PRIVATE -lineinfo)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Xcompiler=-Wall)
  endif()
  if(OpenMP_CXX_FOUND)
    target_compile_options(${target} PRIVATE -Xcompiler=${OpenMP_CXX_FLAGS})
    # By its flag, since CMake loses the library if its path has a space in it.
    target_link_options(${target} PRIVATE $<HOST_LINK:${OpenMP_CXX_FLAGS}>)
  endif()
endfunction()

# Builds the same file for the simulator, as simulated/NAME. Any further arguments go to
# warpsim. Use it only if(TARGET warpsim).
function(book_simulated_program target name source)
  cmake_path(ABSOLUTE_PATH source)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/simulated/${name}")
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/simulated")
  add_custom_command(OUTPUT "${program}" DEPFILE "${program}.d" VERBATIM COMMAND_EXPAND_LISTS
                     COMMAND warpsim "${source}" ${ARGN} -MF "${program}.d" -o "${program}"
                     DEPENDS warpsim "${source}" COMMENT "Building ${target} for the simulator")
  add_custom_target(${target}-simulated ALL DEPENDS "${program}")
endfunction()

# NAME-all builds what `tools/book record` runs in this folder, which waits for its file.
function(book_all_target name)
  add_custom_target(${name}-all COMMAND "${CMAKE_COMMAND}" -E touch all.built)
endfunction()

# Adds a test that runs COMMAND and checks its exit status and what it prints.
function(book_expect name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRINTS;EXITS" "COMMAND;LABELS")
  if(arg_COMMAND MATCHES "TARGET_FILE:([^>]+)>")
    book_is_bundled(${CMAKE_MATCH_1} bundled)
    if(bundled)
      return()
    endif()
  endif()
  add_test(NAME "${name}"
           COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${arg_COMMAND}" "-DPRINTS=${arg_PRINTS}"
                   "-DEXITS=${arg_EXITS}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Expect.cmake")
  set_tests_properties("${name}" PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 300
                       SKIP_REGULAR_EXPRESSION "Skipped: No usable GPU")
endfunction()

# Tests a program's --help, and its answer to an option that it does not have.
function(book_expect_options prefix program)
  book_expect("${prefix}: --help" COMMAND "${program}" --help PRINTS "--help")
  book_expect("${prefix}: bad option" COMMAND "${program}" --no-such-option
              PRINTS "Unknown option '--no-such-option'" EXITS 2)
endfunction()

# Reads the value of a "// KEY: value" comment in a source file.
function(book_read_tag source key result)
  file(STRINGS "${source}" line REGEX "^// ${key}: " LIMIT_COUNT 1 ENCODING UTF-8)
  string(REGEX REPLACE "^// ${key}: " "" value "${line}")
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

# Builds a Catch2 program and makes each of its cases a test, with its tags as labels.
# The simulator runs all but the [large] ones, as one test.
function(book_catch_tests prefix source)
  book_program(${prefix}-test ${prefix}-test "${source}")
  target_link_libraries(${prefix}-test PRIVATE Catch2::Catch2WithMain)
  book_is_bundled(${prefix}-test bundled)
  if(NOT bundled)
    catch_discover_tests(${prefix}-test TEST_PREFIX "${prefix}: " ADD_TAGS_AS_LABELS)
  endif()
  if(TARGET warpsim)
    # Catch2's own folder alone, because NVIDIA's libraries may be installed beside it.
    get_target_property(installed Catch2::Catch2 INTERFACE_INCLUDE_DIRECTORIES)
    list(GET installed 0 installed)
    set(headers "${CMAKE_BINARY_DIR}/catch2-alone")
    file(MAKE_DIRECTORY "${headers}")
    file(CREATE_LINK "${installed}/catch2" "${headers}/catch2" SYMBOLIC)
    book_simulated_program(${prefix}-test ${prefix}-test "${source}" "-I${headers}"
                           $<TARGET_LINKER_FILE:Catch2::Catch2WithMain>
                           $<TARGET_LINKER_FILE:Catch2::Catch2>)
    book_expect("${prefix}: tests, simulated" COMMAND simulated/${prefix}-test "~[large]"
                PRINTS "All tests passed" LABELS simulator)
  endif()
endfunction()

# Builds a file of pitfalls/ or examples/, and tests what its header says that it does.
function(book_small_program chapter source)
  cmake_path(GET source STEM name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  book_read_tag("${source}" "compile error" diagnostic)
  if(diagnostic)
    book_expect("${chapter}: ${name} does not compile" PRINTS "${diagnostic}" EXITS failure
                COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++20 "${source}" -o ${name})
    return()
  endif()

  book_program(${chapter}-${name} ${name} "${source}")
  add_dependencies(${chapter}-all ${chapter}-${name})
  book_read_tag("${source}" prints prints)
  book_read_tag("${source}" exits exits)
  book_read_tag("${source}" kind kind)
  if(NOT prints AND NOT exits AND NOT kind)
    message(FATAL_ERROR "${source} has no '// prints:', '// exits:' or '// kind:' line.")
  endif()

  book_read_tag("${source}" "needs a GPU" needs_gpu)
  if(TARGET warpsim AND NOT needs_gpu)
    book_simulated_program(${chapter}-${name} ${name} "${source}")
    set(test "${chapter}: ${name}, simulated" COMMAND simulated/${name} LABELS simulator)
    if(kind)
      book_expect(${test} PRINTS ":[0-9]+: error: ${kind}: " EXITS 3)
    else()
      book_expect(${test} PRINTS "${prints}" EXITS "${exits}")
    endif()
  endif()
  if(NOT prints AND NOT exits)
    return() # On a GPU it could do anything, including hang.
  endif()

  set(labels gpu)
  file(STRINGS "${source}" managed REGEX "cudaMallocManaged|__managed__")
  if(managed)
    list(APPEND labels managed)
  endif()
  book_expect("${chapter}: ${name}" COMMAND $<TARGET_FILE:${chapter}-${name}>
              PRINTS "${prints}" EXITS "${exits}" LABELS ${labels})
endfunction()

# book_chapter(PRINTS regex [CUBLAS] [HOPPER] [MANAGED])
#
#   PRINTS   what main.cu's default run must print
#   CUBLAS   link cuBLAS and define WITH_CUBLAS, where the library is installed
#   HOPPER   some kernels need sm_90a, which a card of compute capability 9.0 then gets
#   MANAGED  the default run allocates managed memory, and --no-managed does not
function(book_chapter)
  cmake_parse_arguments(PARSE_ARGV 0 arg "CUBLAS;HOPPER;MANAGED" "PRINTS" "")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME chapter)
  string(REGEX REPLACE "^[0-9]+-" "" name ${chapter})

  if(arg_HOPPER)
    list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^90-real$" 90a-real)
    if(NOT 90a-real IN_LIST CMAKE_CUDA_ARCHITECTURES)
      add_test(NAME "${chapter}: compiles for sm_90a"
               COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++20 -cubin -o ${name}.cubin
                       -gencode=arch=compute_90a,code=sm_90a
                       "${CMAKE_CURRENT_SOURCE_DIR}/main.cu")
    endif()
  endif()

  book_program(${chapter} ${name} main.cu)
  book_all_target(${chapter})
  add_dependencies(${chapter}-all ${chapter})
  add_dependencies(programs ${chapter})
  if(arg_CUBLAS AND TARGET CUDA::cublas)
    target_link_libraries(${chapter} PRIVATE CUDA::cublas)
    target_compile_definitions(${chapter} PRIVATE WITH_CUBLAS)
  endif()

  set(program $<TARGET_FILE:${chapter}>)
  book_expect_options(${chapter} ${program})
  if(arg_MANAGED)
    book_expect("${chapter}: program with managed memory" COMMAND ${program}
                PRINTS "${arg_PRINTS}.*managed" LABELS gpu managed)
    set(arguments --no-managed)
  endif()
  book_expect("${chapter}: program" COMMAND ${program} ${arguments}
              PRINTS "${arg_PRINTS}" LABELS gpu)

  if(TARGET warpsim)
    if(BOOK_SIMULATED_PROGRAMS) # Where tools/book keeps the ones that it has built.
      set(simulated "${BOOK_SIMULATED_PROGRAMS}/${name}")
    else()
      set(simulated simulated/${name})
      book_simulated_program(${chapter} ${name} main.cu)
    endif()
    book_expect_options("${chapter}, simulated" "${simulated}")
    book_expect("${chapter}: program, simulated" COMMAND "${simulated}"
                PRINTS "${arg_PRINTS}" LABELS simulator)
  endif()

  if(NOT BOOK_BUNDLES)
    # The line at the top of main.cu, with none of CMake's flags.
    set(plain "${CMAKE_CURRENT_BINARY_DIR}/plain-${name}")
    set(test "${chapter}: plain nvcc")
    add_test(NAME "${test} compiles"
             COMMAND "${CMAKE_CUDA_COMPILER}" -std=c++20 main.cu -o "${plain}"
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    book_expect("${test} runs" COMMAND "${plain}" ${arguments}
                PRINTS "${arg_PRINTS}" LABELS gpu)
    set_tests_properties("${test} compiles" PROPERTIES FIXTURES_SETUP ${chapter})
    set_tests_properties("${test} runs" PROPERTIES FIXTURES_REQUIRED ${chapter})
  endif()

  if(COMPUTE_SANITIZER)
    set(sanitize "${COMPUTE_SANITIZER}" --error-exitcode=1)
    # Without a gap, an overrun into the next allocation looks like a sound access.
    set(memcheck_flags --padding=32)
    foreach(tool memcheck racecheck initcheck synccheck)
      book_expect("${chapter}: ${tool}" COMMAND ${sanitize} --tool=${tool} ${${tool}_flags}
                  ${program} ${arguments} PRINTS "SUMMARY: 0 (errors|hazards)" LABELS gpu sanitizer)
    endforeach()
  endif()

  if(Catch2_FOUND AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/test.cu")
    book_catch_tests(${chapter} test.cu)
    if(COMPUTE_SANITIZER)
      book_expect("${chapter}: tests under memcheck"
                  COMMAND ${sanitize} ${memcheck_flags} --leak-check=full
                          $<TARGET_FILE:${chapter}-test> "[gpu]~[large]~[managed]"
                  PRINTS "All tests passed.*SUMMARY: 0 errors" LABELS gpu sanitizer)
    endif()
  endif()

  file(GLOB small_programs CONFIGURE_DEPENDS pitfalls/*.cu examples/*.cu)
  foreach(source IN LISTS small_programs)
    book_small_program(${chapter} "${source}")
  endforeach()
endfunction()
