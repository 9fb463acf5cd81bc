# For add_subdirectory, FetchContent and cmake --install. The shared libraries, tests and tools are built by make.
cmake_minimum_required(VERSION 3.14...3.31)

file(STRINGS clmagma_lite.h version_line REGEX "^#define CLM_VERSION_STRING")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(clmagma_lite VERSION ${version} LANGUAGES C)

find_package(OpenCL REQUIRED)

add_library(clmagma_lite INTERFACE)
add_library(clmagma_lite::clmagma_lite ALIAS clmagma_lite)
target_include_directories(clmagma_lite INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(clmagma_lite INTERFACE OpenCL::OpenCL)

# The same files as `make install`. Inside another project, they are installed only if it asks.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(CLMAGMA_LITE_INSTALL "Install clmagma_lite's header and package files" ${is_top_level})
if(CLMAGMA_LITE_INSTALL)
    set(VERSION ${version})
    set(LIBS -lOpenCL)
    if(APPLE)
        set(LIBS "-framework OpenCL")
    endif()
    set(package clmagma_lite-config.cmake clmagma_lite-config-version.cmake)
    foreach(file clmagma_lite.pc ${package})
        configure_file(tools/package/${file}.in package/${file} @ONLY)
    endforeach()
    list(TRANSFORM package PREPEND "${PROJECT_BINARY_DIR}/package/")
    file(GLOB magma_files compat/magma*.[ch])
    file(GLOB magma_parts compat/magma/*.h)

    install(FILES clmagma_lite.h DESTINATION include)
    install(FILES LICENSE DESTINATION share/doc/clmagma_lite)
    install(FILES ${magma_files} DESTINATION share/clmagma_lite/compat)
    install(FILES ${magma_parts} DESTINATION share/clmagma_lite/compat/magma)
    install(FILES "${PROJECT_BINARY_DIR}/package/clmagma_lite.pc" DESTINATION share/pkgconfig)
    install(FILES ${package} DESTINATION share/cmake/clmagma_lite)
endif()
