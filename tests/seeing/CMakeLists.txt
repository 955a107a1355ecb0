# The commands of the tool that draw, show and trace.

get_target_property(options tactus_io_options INTERFACE_COMPILE_DEFINITIONS)
set(names draw outline)
if(TACTUS_HAS_CAIRO AND TACTUS_HAS_SDL2 AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND names view) # which needs Xvfb and xdotool
endif()
foreach(name ${names})
    tactus_add_test(test_tool_${name} SOURCES test_${name}.c
        LIBRARIES tactus::io tactus_io_options PNG::PNG
        DEFINITIONS _XOPEN_SOURCE=700 ${options} HAS_CAIRO=${TACTUS_HAS_CAIRO}
            TOOL_PATH="$<TARGET_FILE:tactus_tool>" EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    add_dependencies(test_tool_${name} tactus_tool)
    set_tests_properties(test_tool_${name} PROPERTIES ENVIRONMENT
        "LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.txt")
endforeach()
