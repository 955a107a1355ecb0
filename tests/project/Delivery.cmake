# Tests of each way to get Tactus, of its list of the API, and of its reference.

set(environment ROOT=${PROJECT_SOURCE_DIR} BUILD=${PROJECT_BINARY_DIR} CC=${CMAKE_C_COMPILER}
    CMAKE=${CMAKE_COMMAND} CPACK=${CMAKE_CPACK_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR}
    HELLO=${CMAKE_CURRENT_BINARY_DIR}/pages/readme_1.c VERSION=${PROJECT_VERSION}
    LIBDIR=${CMAKE_INSTALL_LIBDIR})

function(add_shell_test name script)
    add_test(NAME test_project_${name} COMMAND sh ${PROJECT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(test_project_${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

add_shell_test(fetched tests/project/fetched.sh)

if(TARGET tactus_drop_in)
    add_shell_test(drop_in tests/project/drop_in.sh $<TARGET_FILE:test_same_bits_2d>
        $<TARGET_OBJECTS:test_same_bits_2d> ${CMOCKA_LIBRARY})
endif()

if(TARGET tactus_drop_in AND TARGET tactus_io_shared)
    add_shell_test(packages tests/project/packages.sh ${io_libraries})
endif()

# The list holds the layouts of a 64-bit system.
if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    add_shell_test(api scripts/api/check.sh)
    add_shell_test(api_changes tests/project/api_changes.sh)
endif()

find_program(DOXYGEN_PROGRAM doxygen)
if(DOXYGEN_PROGRAM)
    add_shell_test(reference tests/project/reference.sh)
else()
    message(STATUS "Doxygen was not found, so the reference is not tested")
endif()
