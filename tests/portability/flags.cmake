# Flags that would change a result are undone by OUR_FLAGS, which our build puts after a game's. In
# any other build they are undone or refused, and never let through.
cmake_minimum_required(VERSION 3.21)

set(refusal "needs exact IEEE arithmetic")

# What the compiler says if it fails, and else what the program says, must match `pattern`. The
# program's own float_mode.c takes the place of the library's.
function(expect pattern)
    execute_process(COMMAND ${compiler} -O2 ${native} ${ARGN} -I${ROOT}/include -I${ROOT}/src
        ${ROOT}/tests/portability/flags_game.c ${ROOT}/src/base/float_mode.c ${LIBRARY}
        -lm -pthread -o ${SCRATCH}/flags_game RESULT_VARIABLE failed ERROR_VARIABLE said)
    if(NOT failed)
        execute_process(COMMAND ${SCRATCH}/flags_game OUTPUT_VARIABLE said)
    endif()
    if(NOT said MATCHES "${pattern}")
        message(SEND_ERROR "${compiler} ${ARGN} gave this, not \"${pattern}\":\n${said}")
    endif()
endfunction()

# gcc and clang differ in what they let a program see of its flags.
find_program(clang clang)
foreach(compiler ${COMPILER} ${clang})
    if(NOT compiler)
        continue()
    endif()
    execute_process(COMMAND ${compiler} -dM -E -x c /dev/null OUTPUT_VARIABLE macros)
    set(native "")
    if(macros MATCHES "__x86_64__")
        set(native -march=native) # for its fused multiply-add
        if(NOT macros MATCHES "__clang__")
            expect("${refusal}" -mfpmath=387)
        endif()
    endif()

    set(liberties -ffast-math -Ofast -ffinite-math-only -funsafe-math-optimizations)
    foreach(flag ${liberties})
        expect("${refusal}" ${flag})
    endforeach()
    expect("^exact") # both compilers fuse by default
    expect("^exact|${refusal}" -ffp-contract=fast)
    expect("^exact" ${liberties} -ffp-contract=fast ${OUR_FLAGS})
endforeach()
