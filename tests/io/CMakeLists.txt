set(names budget mask_file mesh_file misuse reserved scene scene_errors tiled tiled_errors tiled_shapes)
get_target_property(options tactus_io_options INTERFACE_COMPILE_DEFINITIONS)
if("TAC_HAS_ASSIMP=1" IN_LIST options)
    list(APPEND names gltf)
endif()
foreach(name ${names})
    tactus_add_test(test_${name} SOURCES test_${name}.c LIBRARIES tactus::io tactus_io_options PNG::PNG
        DEFINITIONS _XOPEN_SOURCE=700 ${options})
endforeach()
tactus_use_internals(test_budget)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # for the linker's --wrap
    tactus_add_test(test_scene_schema SOURCES test_scene_schema.c LIBRARIES tactus::io
        DEFINITIONS _XOPEN_SOURCE=700 SCHEMA="${PROJECT_SOURCE_DIR}/docs/scene.schema.json")
    tactus_use_internals(test_scene_schema)
    target_link_options(test_scene_schema PRIVATE
        LINKER:--wrap=tac_check_keys,--wrap=tac_read_form,--wrap=tac_read_choice)
endif()
add_test(NAME test_schema_validates
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/test_schema_validates.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(test_schema_validates PROPERTIES SKIP_RETURN_CODE 77)
