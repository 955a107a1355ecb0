# Each public header compiles by itself, included twice, as C99 and as C++17, with no warning. All
# of them come with tactus.h or io.h, and so with the drop-in header.
cmake_minimum_required(VERSION 3.21)

file(GLOB_RECURSE headers RELATIVE ${ROOT}/include ${ROOT}/include/*.h)
if(NOT headers)
    message(FATAL_ERROR "There are no headers under ${ROOT}")
endif()
set(users "")
set(guards "#include <tactus/io.h>\n")
foreach(header ${headers})
    string(MAKE_C_IDENTIFIER ${header} name)
    file(WRITE ${SCRATCH}/${name}.c "#include <${header}>\n#include <${header}>\nint main(void);\n")
    list(APPEND users ${SCRATCH}/${name}.c)
    string(TOUPPER ${name} guard)
    string(APPEND guards "#ifndef ${guard}\n#error tactus.h lacks ${header}\n#endif\n")
endforeach()
file(WRITE ${SCRATCH}/all.c "${guards}")

function(compile)
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${COMPILER} -fsyntax-only -I${ROOT}/include
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Wdouble-promotion -Werror ${ARGN})
endfunction()

foreach(language "-xc;-std=c99;-Wstrict-prototypes" "-xc++;-std=c++17")
    compile(${language} ${users})
    compile(${language} -DTAC_NO_INLINE ${SCRATCH}/all.c)
endforeach()

execute_process(RESULT_VARIABLE failed ERROR_VARIABLE complaint
    COMMAND ${COMPILER} -fsyntax-only -fshort-enums -I${ROOT}/include ${SCRATCH}/all.c)
if(NOT failed OR NOT complaint MATCHES "tac_needs_fno_short_enums")
    message(FATAL_ERROR "The headers should refuse short enums, which would move their fields")
endif()
