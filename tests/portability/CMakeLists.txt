tactus_add_test(test_lanes SOURCES test_lanes.c LIBRARIES tactus)
tactus_use_internals(test_lanes)
foreach(set ${TACTUS_INSTRUCTION_SETS})
    string(TOUPPER ${set} SET)
    add_library(operations_${set} OBJECT operations_lanes.c)
    tactus_configure(operations_${set})
    tactus_use_internals(operations_${set})
    target_include_directories(operations_${set} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(operations_${set} PRIVATE DIM=3 TAC_LANES_${SET})
    target_compile_options(operations_${set} PRIVATE ${${set}_options})
    target_sources(test_lanes PRIVATE $<TARGET_OBJECTS:operations_${set}>)
endforeach()

# scripts/portability.sh reads what these print.
foreach(dim ${TACTUS_DIMENSIONS})
    add_test(NAME print_hashes_${dim}d COMMAND test_same_bits_${dim}d --print)
endforeach()

if(NOT MSVC AND NOT CMAKE_CROSSCOMPILING AND NOT TACTUS_SANITIZE AND 2 IN_LIST TACTUS_DIMENSIONS)
    add_test(NAME test_project_flags COMMAND ${CMAKE_COMMAND}
        -DROOT=${PROJECT_SOURCE_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}
        -DCOMPILER=${CMAKE_C_COMPILER} -DLIBRARY=$<TARGET_FILE:tactus>
        "-DOUR_FLAGS=-std=c17;$<TARGET_PROPERTY:operations_scalar,COMPILE_OPTIONS>"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/flags.cmake)
endif()

# flags.cmake compiles it with each set of flags. This gives the linters a way to.
add_library(flags_game OBJECT EXCLUDE_FROM_ALL flags_game.c)
tactus_configure(flags_game)
tactus_use_internals(flags_game)
