# Tests of the project itself: its headers, its layout, its build and the programs in its manual.

# Runs a CMake script, in which ROOT is the source tree and SCRATCH a folder of its own.
function(add_script_test name)
    add_test(NAME test_project_${name} COMMAND ${CMAKE_COMMAND}
        -DROOT=${PROJECT_SOURCE_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/${name}
        -DCOMPILER=${CMAKE_C_COMPILER} -DGENERATOR=${CMAKE_GENERATOR}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endfunction()

add_script_test(same_headers)
add_script_test(include_order)
add_script_test(misuse_is_complete)
add_script_test(saved_members)
add_script_test(manual_links)
add_script_test(manual_names)
add_script_test(translation)
if(UNIX)
    add_script_test(bench_compare)
endif()
if(NOT MSVC)
    add_script_test(strict_headers)
    add_script_test(manual_fragments)
endif()

# A program that must exit with 0 when it is run from the top of the source tree.
function(add_program_test name source)
    add_executable(${name} ${source})
    tactus_configure(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

include(c_blocks.cmake)
set(ROOT ${PROJECT_SOURCE_DIR})
include(pages.cmake)
foreach(page ${pages})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ROOT}/${page})
    extract_c_blocks(${ROOT}/${page} ${CMAKE_CURRENT_BINARY_DIR}/pages blocks)
    foreach(block ${blocks})
        cmake_path(GET block STEM name)
        file(READ ${block} code)
        if(NOT code MATCHES "int +main *\\(")
            continue()
        elseif(NOT code MATCHES "tactus/io\\.h")
            add_program_test(test_page_${name} ${block} tactus)
        elseif(TARGET tactus_io)
            add_program_test(test_page_${name} ${block} tactus::io)
        endif()
    endforeach()
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TACTUS_SANITIZE)
    include(Delivery.cmake)
endif()
