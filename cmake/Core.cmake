# The core library. A file's place and name say how often it is compiled:
#   src/base/                once
#   src/FOLDER/              once for each dimension, as are the folders in src/world/
#   src/FOLDER/2d/, 3d/      for that dimension
#   *_lanes.c                besides that, once for each instruction set

include(${CMAKE_CURRENT_LIST_DIR}/InstructionSets.cmake)

# A game that embeds Tactus and chooses no build type would get kernels that are never inlined.
set(default_optimisation "")
if(NOT MSVC AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    set(default_optimisation $<$<STREQUAL:$<CONFIG>,>:-O2>)
endif()

# Lets a target include the core's own headers.
function(tactus_use_internals target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE ${core_definitions})
endfunction()

function(add_core_objects name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEFINITIONS;OPTIONS")
    if(NOT arg_SOURCES)
        return()
    endif()
    add_library(${name} OBJECT ${arg_SOURCES})
    tactus_configure_strictly(${name})
    tactus_use_internals(${name})
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
    target_compile_options(${name} PRIVATE ${default_optimisation} ${arg_OPTIONS})
    target_sources(tactus PRIVATE $<TARGET_OBJECTS:${name}>)
endfunction()

add_library(tactus STATIC)
add_library(tactus::tactus ALIAS tactus)
target_include_directories(tactus PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
find_package(Threads REQUIRED)
target_link_libraries(tactus PRIVATE Threads::Threads)
if(NOT WIN32)
    target_link_libraries(tactus PUBLIC m)
endif()

file(GLOB sources CONFIGURE_DEPENDS src/base/*.c)
add_core_objects(tactus_base SOURCES ${sources})

# This has a scalar kernel compiled into it.
set_source_files_properties(src/geometry/lone_pair.c PROPERTIES COMPILE_OPTIONS "${scalar_options}")

# These are about 1% faster if gcc makes no vectors of their scalar code, such as lanes' addresses.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(src/geometry/screen_lanes.c src/index/sweep_bin_lanes.c
        PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

foreach(dim ${TACTUS_DIMENSIONS})
    set(patterns "")
    foreach(folder math index geometry dynamics world)
        list(APPEND patterns src/${folder}/*.c src/${folder}/${dim}d/*.c)
    endforeach()
    file(GLOB sources CONFIGURE_DEPENDS ${patterns} src/world/*/*.c)
    set(kernels ${sources})
    list(FILTER kernels INCLUDE REGEX "_lanes\\.c$")
    list(FILTER sources EXCLUDE REGEX "_lanes\\.c$")
    add_core_objects(tactus_${dim}d SOURCES ${sources} DEFINITIONS DIM=${dim})
    foreach(set ${TACTUS_INSTRUCTION_SETS})
        string(TOUPPER ${set} SET)
        add_core_objects(tactus_${dim}d_${set} SOURCES ${kernels}
            DEFINITIONS DIM=${dim} TAC_LANES_${SET} OPTIONS ${${set}_options})
    endforeach()
endforeach()
