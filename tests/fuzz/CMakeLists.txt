# Fuzz targets, whose entry is LLVMFuzzerTestOneInput:
#   fuzz_NAME.c         is linked with the io library, and left out without it
#   core/fuzz_NAME.c    is built for each dimension, on the core alone
#   seeds/NAME/         holds its sample inputs
#   seeds/NAME/found/   holds those that once broke something, which the short test only replays
#   seeds/NAME.dict     holds words for libFuzzer to try, if there is one
# scripts/fuzz.sh builds them with libFuzzer. Any other build makes each a short test, with driver.c.

# How many inputs the short test makes up, for a target that is too slow for the default.
set(default_rounds 300)
set(game_rounds 12)
set(shapes_rounds 120)
set(world_rounds 20)

function(add_fuzz_target source suffix)
    cmake_path(GET source STEM stem)
    string(REGEX REPLACE "^fuzz_" "" name ${stem})
    set(target ${stem}${suffix})
    set(rounds ${default_rounds})
    if(DEFINED ${name}_rounds)
        set(rounds ${${name}_rounds})
    endif()
    file(GLOB seeds CONFIGURE_DEPENDS LIST_DIRECTORIES false seeds/${name}/*)
    tactus_add_test(${target} SOURCES ${source} ARGUMENTS ${rounds} ${seeds} ${ARGN})
    tactus_use_internals(${target})
    if(TACTUS_SANITIZE MATCHES "fuzzer-no-link")
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        target_link_libraries(${target} PRIVATE tactus_fuzz_driver)
    endif()
    # A target may write files where it runs.
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/work/${target})
    set_tests_properties(${target} PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/work/${target})
    file(GLOB found CONFIGURE_DEPENDS seeds/${name}/found/*)
    if(found)
        add_test(NAME ${target}_found COMMAND ${target} 0 ${found}
            WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/work/${target})
    endif()
endfunction()

add_library(tactus_fuzz_driver OBJECT EXCLUDE_FROM_ALL driver.c)
tactus_configure(tactus_fuzz_driver)
target_include_directories(tactus_fuzz_driver PRIVATE ${PROJECT_SOURCE_DIR}/tests ${CMOCKA_INCLUDE_DIR})

file(GLOB sources CONFIGURE_DEPENDS core/fuzz_*.c)
foreach(source ${sources})
    foreach(dim ${TACTUS_DIMENSIONS})
        add_fuzz_target(${source} _${dim}d LIBRARIES tactus DEFINITIONS DIM=${dim})
    endforeach()
endforeach()

if(TARGET tactus_io)
    file(GLOB sources CONFIGURE_DEPENDS fuzz_*.c)
    foreach(source ${sources})
        add_fuzz_target(${source} "" LIBRARIES tactus::io tactus_io_options DEFINITIONS _XOPEN_SOURCE=700)
    endforeach()
endif()

# Queries are read by the tool. From an archive of its code, the target takes only what it calls.
if(TARGET fuzz_query)
    add_library(tactus_tool_parts STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:tactus_tool>
        $<TARGET_OBJECTS:tactus_tool_2d> $<TARGET_OBJECTS:tactus_tool_3d>)
    add_dependencies(tactus_tool_parts tactus_tool)
    set_target_properties(tactus_tool_parts PROPERTIES LINKER_LANGUAGE C)
    target_link_libraries(tactus_tool_parts PRIVATE tactus::io ${CMAKE_DL_LIBS})
    target_link_libraries(fuzz_query PRIVATE tactus_tool_parts)
    target_include_directories(fuzz_query PRIVATE ${PROJECT_SOURCE_DIR}/tool ${PROJECT_SOURCE_DIR}/src/io/read)
endif()
