# Each C block of the manual that is no whole program still compiles. Its includes, types and static
# functions go at the top of a file, and the rest into a function that can see fragment.h.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/c_blocks.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/pages.cmake)

set(lines "([^}\n][^\n]*\n|\n)*")
set(outer "\n(#[^\n]*|(static|typedef) [^\n]*({\n${lines}}[^\n]*|,\n[^\n]*{\n${lines}}|[;}]))\n")

foreach(page ${pages})
    extract_c_blocks(${ROOT}/${page} ${SCRATCH} blocks)
    foreach(block ${blocks})
        file(READ ${block} code)
        if(code MATCHES "int +main *\\(")
            continue()
        endif()
        set(top "")
        set(code "\n${code}")
        while(code MATCHES "${outer}")
            string(APPEND top "${CMAKE_MATCH_1}\n")
            string(REPLACE "${CMAKE_MATCH_0}" "\n" code "${code}")
        endwhile()
        file(WRITE ${block} "#include \"fragment.h\"\n${top}void fragment(void) {${code}}\n")
        execute_process(RESULT_VARIABLE failed COMMAND ${COMPILER} -std=c17 -fsyntax-only -Wall
            -Wno-unused -Werror -I${ROOT}/include -I${CMAKE_CURRENT_LIST_DIR} ${block})
        if(failed)
            message(SEND_ERROR "A C block of ${page} does not compile: see ${block}. "
                "What it takes from the game around it belongs in tests/project/fragment.h.")
        endif()
    endforeach()
endforeach()
