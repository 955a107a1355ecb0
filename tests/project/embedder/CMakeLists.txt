# A user's project, which fetches Tactus.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(tactus GIT_REPOSITORY ${URL} GIT_TAG main)
set(TACTUS_DIMENSIONS 2)
FetchContent_MakeAvailable(tactus)

add_executable(game hello.c)
target_link_libraries(game PRIVATE tactus::tactus)
