get_target_property(options tactus_io_options INTERFACE_COMPILE_DEFINITIONS)
foreach(name calls limits maps query run saved_files)
    tactus_add_test(test_tool_${name} SOURCES test_${name}.c LIBRARIES tactus tactus_io_options PNG::PNG
        DEFINITIONS _XOPEN_SOURCE=700 ${options} TOOL_PATH="$<TARGET_FILE:tactus_tool>"
            EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    add_dependencies(test_tool_${name} tactus_tool)
endforeach()

add_test(NAME test_set_up
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/test_set_up.sh ${PROJECT_SOURCE_DIR} ${CMAKE_COMMAND})
