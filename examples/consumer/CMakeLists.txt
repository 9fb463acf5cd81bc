# A project of a user's. It takes clmagma_lite from an installation, or with -DCLM_GIT_URL=URL from git.
cmake_minimum_required(VERSION 3.14...3.31)
project(consumer LANGUAGES C)

if(CLM_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(clmagma_lite GIT_REPOSITORY "${CLM_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(clmagma_lite)
else()
    find_package(clmagma_lite 0.1 REQUIRED)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE clmagma_lite::clmagma_lite)
