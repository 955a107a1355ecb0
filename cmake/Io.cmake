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

# What the io library and its tests need to use the optional libraries that were found.
add_library(tactus_io_options INTERFACE)

# An installed package looks for these anew, on the machine that it is used on.
set(io_dependencies PNG::PNG ${JANSSON_LIBRARY} tactus_io_options)
target_link_libraries(tactus_io PUBLIC tactus PRIVATE "$<BUILD_INTERFACE:${io_dependencies}>")

set(io_packages libpng-dev libjansson-dev)

# Defines TAC_HAS_<NAME> as 1 or 0. TACTUS_WITH_<NAME>=OFF does without the library.
function(use_if_found library header package purpose)
    string(TOUPPER ${library} name)
    option(TACTUS_WITH_${name} "Use ${library}, if it is found, for ${purpose}" ON)
    set(found 0)
    if(TACTUS_WITH_${name})
        find_path(${name}_INCLUDE_DIR ${header})
        find_library(${name}_LIBRARY NAMES ${library} lib${library} ${ARGN})
        if(${name}_INCLUDE_DIR AND ${name}_LIBRARY)
            set(found 1)
            set(io_packages ${io_packages} ${package} PARENT_SCOPE)
            target_include_directories(tactus_io_options SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
            target_link_libraries(tactus_io_options INTERFACE ${${name}_LIBRARY})
        else()
            message(STATUS "${library} (Debian: ${package}) was not found, "
                "so this build cannot read ${purpose}")
        endif()
    endif()
    target_compile_definitions(tactus_io_options INTERFACE TAC_HAS_${name}=${found})
endfunction()

use_if_found(expat expat.h libexpat1-dev "Tiled's XML files")
use_if_found(zlib zlib.h zlib1g-dev "Tiled layers in gzip or zlib" z)
use_if_found(zstd zstd.h libzstd-dev "Tiled layers in Zstandard")
use_if_found(assimp assimp/cimport.h libassimp-dev "mesh files")

function(add_io_objects name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEFINITIONS")
    list(TRANSFORM arg_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/src/io/)
    add_library(${name} OBJECT ${arg_SOURCES})
    tactus_configure_strictly(${name})
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_include_directories(${name} SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
    target_link_libraries(${name} PRIVATE PNG::PNG tactus_io_options)
    target_sources(tactus_io PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

# The files that have a dimension are compiled for each, and all the rest once.
set(dimensional bodies.c physics.c script.c stage.c read/shape.c)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src/io
    src/io/*.c src/io/read/*.c src/io/mesh/*.c src/io/tiled/*.c)
list(REMOVE_ITEM sources ${dimensional})
add_io_objects(tactus_io_common SOURCES ${sources})
foreach(dim 2 3)
    add_io_objects(tactus_io_${dim}d DEFINITIONS DIM=${dim}
        SOURCES ${dimensional} read/${dim}d/kinds.c ${dim}d/maps.c)
endforeach()
