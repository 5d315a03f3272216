# The simulator: the `warpsim` compiler driver, and the library that its programs run on.
# It builds by itself, with no CUDA Toolkit, or as part of the book.
cmake_minimum_required(VERSION 3.25...4.4)
project(Warpsim LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The linker's list of inputs does not escape spaces, so everything would always relink.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)

find_package(Boost 1.74 CONFIG QUIET COMPONENTS context)
find_package(cpptrace 1.0 CONFIG QUIET)
if(NOT (Boost_FOUND AND cpptrace_FOUND AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
        AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12))
  set(needs "GCC 12 or later, Boost.Context and cpptrace")
  if(PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "The simulator needs ${needs}. "
                        "Without --system, tools/book installs them.")
  endif()
  message(STATUS "Left out: the simulator and its tests (they need ${needs})")
  return()
endif()

set(headers "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_compile_options(-Wall -Wextra)
add_compile_definitions(WARPSIM_HEADERS="${headers}")

# A shared library that binds its own symbols, so that it never runs the program's
# instrumented copy of a template, and the program's --wrap flags do not touch it.
file(GLOB sources CONFIGURE_DEPENDS runtime/*.cpp)
add_library(warpsim-runtime SHARED ${sources})
set_target_properties(warpsim-runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(warpsim-runtime PRIVATE "${headers}")
target_compile_options(warpsim-runtime PRIVATE -O2 -ftls-model=initial-exec -fno-plt
                       -fno-semantic-interposition -fno-gnu-unique)
target_link_options(warpsim-runtime PRIVATE -Wl,-Bsymbolic)
target_link_libraries(warpsim-runtime PRIVATE Boost::context cpptrace::cpptrace)

add_library(warpsim-rewriter STATIC driver/tokens.cpp driver/launches.cpp
            driver/declarations.cpp driver/parameters.cpp)
target_include_directories(warpsim-rewriter PUBLIC driver)

add_executable(warpsim driver/main.cpp)
target_link_libraries(warpsim PRIVATE warpsim-rewriter)
target_compile_options(warpsim PRIVATE -O1)
target_compile_definitions(warpsim PRIVATE WARPSIM_COMPILER="${CMAKE_CXX_COMPILER}"
                           WARPSIM_RUNTIME="$<TARGET_FILE_NAME:warpsim-runtime>")
add_dependencies(warpsim warpsim-runtime)
file(GLOB_RECURSE header_files CONFIGURE_DEPENDS include/*.h)
set_target_properties(warpsim PROPERTIES LINK_DEPENDS "${header_files}")
add_custom_command(TARGET warpsim POST_BUILD COMMAND warpsim --precompile VERBATIM)

# driver/main.cpp and runtime/places.cpp know this layout. The headers stay out of
# include/, where they would hide NVIDIA's.
set_target_properties(warpsim-runtime PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS warpsim DESTINATION bin)
install(TARGETS warpsim-runtime DESTINATION lib/warpsim)
install(DIRECTORY include DESTINATION lib/warpsim)
