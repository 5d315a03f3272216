# Builds and tests the chapters' programs. `tools/book` drives this and builds the pages.
cmake_minimum_required(VERSION 3.25...4.4)
project(KernelByKernel LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The linker's list of inputs does not escape spaces, so everything would always relink.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

enable_testing()
include(tools/cmake/Toolkit.cmake)
include(tools/cmake/Bundles.cmake)
include(tools/cmake/Chapter.cmake)
add_subdirectory(tools/warpsim)

add_custom_target(programs) # Each chapter's main.cu, without its tests.
file(GLOB chapters CONFIGURE_DEPENDS chapters/*/CMakeLists.txt)
foreach(chapter IN LISTS chapters)
  cmake_path(GET chapter PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
add_subdirectory(docs/mistakes)
add_subdirectory(tests)
