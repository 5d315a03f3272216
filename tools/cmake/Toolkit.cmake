# Finds nvcc and the optional pieces, chooses architectures, and says what is left out.

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE) # Look again next time.
  message(FATAL_ERROR "No working nvcc was found. Put the CUDA Toolkit's bin folder on "
                      "PATH, or run `tools/book doctor` to learn what is wrong.")
endif()

# "75" is machine code for Turing plus PTX, which the driver compiles for any later
# card. A card in this machine gets machine code of its own, if nvcc knows it.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(architectures 75)
  execute_process(COMMAND nvidia-smi --id=0 --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capability ERROR_QUIET)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known)
  string(REGEX REPLACE "[.\r\n]" "" capability "${capability}")
  if(capability GREATER 75 AND known MATCHES "sm_${capability}\r?\n")
    list(APPEND architectures ${capability}-real)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "GPUs to compile for")
endif()

set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
enable_language(CUDA)
message(STATUS "CUDA architectures: ${CMAKE_CUDA_ARCHITECTURES}")

find_package(CUDAToolkit REQUIRED)
if(NOT TARGET CUDA::cublas)
  message(STATUS "Left out: the cuBLAS baselines of --bench (cuBLAS was not found)")
endif()

find_package(OpenMP QUIET COMPONENTS CXX) # Without it, large results are checked slowly.

find_package(Catch2 3.5 QUIET)
if(Catch2_FOUND)
  include(Catch)
else()
  message(STATUS "Left out: the Catch2 tests (Catch2 3.5 or later was not found); "
                 "CTest still runs each program, and each program checks its answers")
endif()

find_program(COMPUTE_SANITIZER compute-sanitizer HINTS "${CUDAToolkit_BIN_DIR}")
if(NOT COMPUTE_SANITIZER)
  message(STATUS "Left out: the compute-sanitizer tests (it was not found)")
endif()
