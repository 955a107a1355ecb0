# Each public header compiles by itself, included twice, as C99 and as C++17, with no warning.
cmake_minimum_required(VERSION 3.21)

file(GLOB_RECURSE headers RELATIVE ${ROOT}/include ${ROOT}/include/*.h)
if(NOT headers)
    message(FATAL_ERROR "There are no headers under ${ROOT}")
endif()
foreach(header ${headers})
    file(WRITE ${SCRATCH}/user.c "#include <${header}>\n#include <${header}>\n")
    foreach(language "-xc;-std=c99" "-xc++;-std=c++17")
        execute_process(RESULT_VARIABLE failed COMMAND ${COMPILER} ${language} -fsyntax-only
            -Wall -Wextra -Wpedantic -Werror -I${ROOT}/include ${SCRATCH}/user.c)
        if(failed)
            message(SEND_ERROR "${header} does not compile with ${language}")
        endif()
    endforeach()
endforeach()
