# For projects that use add_subdirectory or FetchContent. The library's own tests and tools are built by make.
cmake_minimum_required(VERSION 3.14...3.31)

file(STRINGS clmagma_lite.h version_line REGEX "^#define CLM_VERSION_STRING")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(clmagma_lite VERSION ${version} LANGUAGES C)

find_package(OpenCL REQUIRED)

add_library(clmagma_lite INTERFACE)
add_library(clmagma_lite::clmagma_lite ALIAS clmagma_lite)
target_include_directories(clmagma_lite INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(clmagma_lite INTERFACE OpenCL::OpenCL)
