# The io library. Without libpng or jansson it is left out, and the rest still builds.

find_package(PNG 1.6 QUIET)
find_path(JANSSON_INCLUDE_DIR jansson.h)
find_library(JANSSON_LIBRARY jansson)

set(missing "")
if(NOT PNG_FOUND)
    list(APPEND missing "libpng (Debian: libpng-dev)")
endif()
if(NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
    list(APPEND missing "jansson (Debian: libjansson-dev)")
endif()
if(missing)
    list(JOIN missing " and " missing)
    message(WARNING "The io library and the tactus tool are left out, for want of ${missing}. "
        "The core library is still built. -DTACTUS_IO=OFF asks for just that.")
    return()
endif()

add_library(tactus_io STATIC)
add_library(tactus::io ALIAS tactus_io)
target_link_libraries(tactus_io PUBLIC tactus PRIVATE PNG::PNG ${JANSSON_LIBRARY})

function(add_io_objects name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEFINITIONS")
    list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/src/io/)
    add_library(${name} OBJECT ${arg_SOURCES})
    tactus_configure_strictly(${name})
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_include_directories(${name} SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
    target_link_libraries(${name} PRIVATE PNG::PNG)
    target_sources(tactus_io PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_io_objects(tactus_io_common SOURCES mask_file.c scene.c
    read/assets.c read/field.c read/message.c read/png_alpha.c read/text.c read/words.c)
foreach(dim 2 3)
    add_io_objects(tactus_io_${dim}d DEFINITIONS DIM=${dim}
        SOURCES bodies.c script.c stage.c read/shape.c read/${dim}d/kinds.c)
endforeach()
