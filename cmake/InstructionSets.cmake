# The instruction sets that the kernels are compiled for on this target. It sets:
#   TACTUS_INSTRUCTION_SETS   their names
#   NAME_options              what the compiler needs for each
#   core_definitions          what tells base/cpu.h which they are

set(TACTUS_INSTRUCTION_SETS scalar)
set(core_definitions "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8
   AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm64")
    list(APPEND TACTUS_INSTRUCTION_SETS sse2 avx2)
    set(core_definitions TAC_X86_KERNELS)
    if(MSVC)
        set(avx2_options /arch:AVX2)
    else()
        set(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt -mprfchw)
        # By default gcc copies a struct of lanes in halves, and the next load of a whole one stalls.
        include(CheckCCompilerFlag)
        check_c_compiler_flag("-mmove-max=256 -mstore-max=256" TACTUS_HAS_WIDE_MOVES)
        if(TACTUS_HAS_WIDE_MOVES)
            list(APPEND avx2_options -mmove-max=256 -mstore-max=256)
        endif()
    endif()
endif()
