# WebAssembly with threads, from Emscripten. Programs run under Node.
find_program(EMSCRIPTEN_CONFIG em-config REQUIRED NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND ${EMSCRIPTEN_CONFIG} EMSCRIPTEN_ROOT
    OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE)
include(${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake)

set(CMAKE_C_FLAGS_INIT -pthread)
# A thread can start only while the first one is idle, so main() is given another. Emscripten 3.1.6
# would load a separate .wasm file in a way that Node 18 and later refuse.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sSINGLE_FILE")
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -sINITIAL_MEMORY=1GB -sTOTAL_STACK=8MB")
# Optimising again at each test's link would take longer than it saves.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -O1")
