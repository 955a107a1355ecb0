add_library(platformer_rules STATIC actors.c enemies.c game.c hero.c level.c recording.c)
tactus_configure(platformer_rules)
target_link_libraries(platformer_rules PUBLIC tactus::io)
target_include_directories(platformer_rules INTERFACE .)
target_compile_definitions(platformer_rules INTERFACE ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets")

find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT TARGET SDL2::SDL2)
    message(STATUS "SDL2 (Debian: libsdl2-dev) was not found, so the platformer has no window")
    return()
endif()

add_library(platformer_screen STATIC screen.c)
tactus_configure(platformer_screen)
target_link_libraries(platformer_screen PUBLIC platformer_rules SDL2::SDL2 PRIVATE PNG::PNG)

add_example(platformer main.c)
target_link_libraries(platformer PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> platformer_screen)
