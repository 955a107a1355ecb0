# A 2D game embeds the core on a machine with no other package, and runs the README's first C block.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/c_blocks.cmake)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

extract_c_blocks(${ROOT}/README.md ${SCRATCH} blocks)
if(NOT blocks)
    message(FATAL_ERROR "README.md has no C block")
endif()
list(GET blocks 0 program)

# Every search for a package is sent to a folder that does not exist.
set(bare -G ${GENERATOR} -DCMAKE_C_COMPILER=${COMPILER} -DCMAKE_FIND_ROOT_PATH=${SCRATCH}/nowhere
    -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
    -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
    --no-warn-unused-cli)
run(${CMAKE_COMMAND} -S ${ROOT} -B ${SCRATCH}/top ${bare} -DTACTUS_IO=OFF)
run(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/embedder -B ${SCRATCH}/game ${bare}
    -DTACTUS_ROOT=${ROOT} -DPROGRAM=${program} -DTACTUS_DIMENSIONS=2)
run(${CMAKE_COMMAND} --build ${SCRATCH}/game --target play)
