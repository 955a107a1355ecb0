# A user's project, with Tactus as a subfolder.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

add_subdirectory(${TACTUS_ROOT} tactus)
if(TACTUS_IO OR TACTUS_BENCH OR TACTUS_TESTS)
    message(FATAL_ERROR "An embedded Tactus should build only its core")
endif()

add_executable(game ${PROGRAM})
target_link_libraries(game PRIVATE tactus::tactus)
add_custom_target(play COMMAND game)
