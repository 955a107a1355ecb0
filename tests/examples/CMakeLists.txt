# Each short example checks its own answer.
get_directory_property(targets DIRECTORY ${PROJECT_SOURCE_DIR}/examples BUILDSYSTEM_TARGETS)
foreach(target ${targets})
    add_test(NAME test_${target} COMMAND ${target})
endforeach()
# ThreadSanitizer does not see the locks inside an OpenMP runtime.
if(TARGET example_openmp AND TACTUS_SANITIZE MATCHES "thread")
    set_tests_properties(test_example_openmp PROPERTIES DISABLED ON)
endif()

if(TARGET platformer_rules)
    tactus_add_test(test_platformer SOURCES test_platformer.c LIBRARIES platformer_rules
        DEFINITIONS PLAYTHROUGH="${PROJECT_SOURCE_DIR}/examples/platformer/playthrough.txt")
endif()

if(TARGET platformer)
    tactus_add_test(test_platformer_screen SOURCES test_platformer_screen.c
        LIBRARIES platformer_screen)
    add_test(NAME test_platformer_program
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/test_platformer_program.sh $<TARGET_FILE:platformer>)
endif()
