set(names mask_file mesh_file scene scene_errors tiled tiled_errors tiled_shapes)
get_target_property(options tactus_io_options INTERFACE_COMPILE_DEFINITIONS)
if("TAC_HAS_ASSIMP=1" IN_LIST options)
    list(APPEND names gltf)
endif()
foreach(name ${names})
    tactus_add_test(test_${name} SOURCES test_${name}.c LIBRARIES tactus::io tactus_io_options PNG::PNG
        DEFINITIONS _XOPEN_SOURCE=700 ${options})
endforeach()
