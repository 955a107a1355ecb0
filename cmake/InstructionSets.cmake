# The instruction sets that the kernels are compiled for on this target. It sets:
#   TACTUS_INSTRUCTION_SETS   their names
#   NAME_options              what the compiler needs for each
#   core_definitions          what tells base/cpu.h which they are

# A build for several of Apple's processors at once matches none below, and is scalar.
if(CMAKE_OSX_ARCHITECTURES)
    set(processor "${CMAKE_OSX_ARCHITECTURES}")
elseif(MSVC)
    set(processor "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
else()
    set(processor "${CMAKE_SYSTEM_PROCESSOR}")
endif()
string(TOLOWER "${processor}" processor)

set(TACTUS_INSTRUCTION_SETS scalar)
set(core_definitions "")
# gcc would make vectors of the loops over a vector's axes, and their loads stall on narrow stores.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(scalar_options -fno-tree-vectorize)
endif()
if(EMSCRIPTEN)
    option(TACTUS_WASM_SIMD "Use WebAssembly SIMD, which old browsers refuse to load" ON)
    if(TACTUS_WASM_SIMD)
        list(APPEND TACTUS_INSTRUCTION_SETS wasm)
        set(core_definitions TAC_WASM_KERNELS)
        # The vectoriser's own splats would meet the fault that math/lanes/wasm.h works around.
        set(wasm_options -msimd128 -fno-vectorize -fno-slp-vectorize)
    endif()
elseif(processor MATCHES "^(aarch64|arm64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
    list(APPEND TACTUS_INSTRUCTION_SETS neon)
    set(core_definitions TAC_NEON_KERNELS)
elseif(processor MATCHES "^(x86_64|amd64|x64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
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
        # gcc does not align Windows' stack for the lanes that it keeps there.
        if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
            list(APPEND avx2_options -Wa,-muse-unaligned-vector-move)
        endif()
    endif()
endif()
