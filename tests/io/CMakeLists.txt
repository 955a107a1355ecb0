foreach(name mask_file scene scene_errors)
    tactus_add_test(test_${name} SOURCES test_${name}.c LIBRARIES tactus::io tactus_io_options PNG::PNG
        DEFINITIONS _XOPEN_SOURCE=700)
endforeach()
