# The tactus command. Of src/ it can include only io/read/, the reading of JSON that scenes and
# queries share, so it reaches the library through the public headers alone.

function(configure_tool_target name)
    tactus_configure_strictly(${name})
    target_include_directories(${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/tool ${PROJECT_SOURCE_DIR}/src/io/read)
    target_include_directories(${name} SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
endfunction()

add_executable(tactus_tool tool/info.c tool/job.c tool/main.c tool/option_values.c tool/options.c
    tool/outline.c tool/output.c tool/progress.c tool/query.c tool/tally.c)
configure_tool_target(tactus_tool)
target_link_libraries(tactus_tool PRIVATE tactus::io ${JANSSON_LIBRARY})
# A generator expression keeps multi-configuration generators from adding a folder.
set_target_properties(tactus_tool PROPERTIES
    OUTPUT_NAME tactus RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

# What dlopen() finds a library by: on Linux its soname, which holds on other machines too.
function(name_to_load library result)
    file(REAL_PATH ${library} versioned)
    string(REGEX REPLACE "^.*/(.*\\.so(\\.[0-9]+)?)[.0-9]*$" "\\1" name ${versioned})
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# Loading assimp takes several times as long as the rest of the tool's start, so where it can, the
# tool waits until it meets a mesh file.
if(TACTUS_WITH_ASSIMP AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY MATCHES "\\.so$"
        AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    name_to_load(${ASSIMP_LIBRARY} soname)
    target_sources(tactus_tool PRIVATE tool/lazy_assimp.c)
    target_include_directories(tactus_tool SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
    target_compile_definitions(tactus_tool PRIVATE ASSIMP_SONAME="${soname}")
    target_link_libraries(tactus_tool PRIVATE ${CMAKE_DL_LIBS})
    if(TACTUS_SANITIZE) # which needs the C++ library to be there from the start
        target_link_options(tactus_tool PRIVATE LINKER:--no-as-needed)
    else()
        target_link_options(tactus_tool PRIVATE LINKER:--as-needed)
    endif()
endif()

foreach(dim 2 3)
    add_library(tactus_tool_${dim}d OBJECT tool/answer.c tool/pair_answers.c tool/roster.c
        tool/run.c tool/scene_answers.c tool/state.c tool/world_desc.c
        tool/${dim}d/differences.c tool/draw/subject.c)
    configure_tool_target(tactus_tool_${dim}d)
    target_compile_definitions(tactus_tool_${dim}d PRIVATE DIM=${dim})
    target_sources(tactus_tool PRIVATE $<TARGET_OBJECTS:tactus_tool_${dim}d>)
endforeach()

# Pictures. cairo and SDL2 are never linked, but loaded by the commands that need them.

add_library(tactus_tool_pictures OBJECT)
configure_tool_target(tactus_tool_pictures)
target_compile_definitions(tactus_tool_pictures PRIVATE _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
target_sources(tactus_tool PRIVATE $<TARGET_OBJECTS:tactus_tool_pictures>)

function(add_picture_sources folder)
    list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/tool/${folder}/)
    target_sources(tactus_tool_pictures PRIVATE ${ARGN})
endfunction()

# Sets TACTUS_HAS_<NAME>, and defines <NAME>_FILE. TACTUS_WITH_<NAME>=OFF does without the library.
function(load_if_found library header package purpose)
    string(TOUPPER ${library} name)
    option(TACTUS_WITH_${name} "Use ${library}, if it is found, for ${purpose}" ON)
    set(TACTUS_HAS_${name} 0 PARENT_SCOPE)
    if(NOT TACTUS_WITH_${name} OR NOT UNIX)
        return()
    endif()
    find_path(TOOL_${name}_HEADERS ${header} PATH_SUFFIXES ${library})
    find_library(TOOL_${name}_LIBRARY ${library})
    if(NOT TOOL_${name}_HEADERS OR NOT TOOL_${name}_LIBRARY MATCHES "\\.(so|dylib)$")
        message(STATUS "${library} (Debian: ${package}) was not found, so there is no ${purpose}")
        return()
    endif()
    name_to_load(${TOOL_${name}_LIBRARY} file)
    target_include_directories(tactus_tool_pictures SYSTEM PRIVATE ${TOOL_${name}_HEADERS})
    target_compile_definitions(tactus_tool_pictures PRIVATE ${name}_FILE="${file}")
    set(TACTUS_HAS_${name} 1 PARENT_SCOPE)
endfunction()

load_if_found(cairo cairo.h libcairo2-dev "PNG from tactus draw, or tactus view")
load_if_found(SDL2 SDL.h libsdl2-dev "tactus view")

add_picture_sources(draw camera.c depth.c draw.c margins.c names.c outlook.c picture.c
    replacement.c sketch.c svg.c)
if(TACTUS_HAS_CAIRO)
    load_if_found(fontconfig fontconfig/fontconfig.h libfontconfig-dev "choice of font for a name")
    add_picture_sources(draw fonts.c lazy.c paint.c)
    target_link_libraries(tactus_tool PRIVATE ${CMAKE_DL_LIBS})
else()
    add_picture_sources(draw no_paint.c)
endif()
if(TACTUS_HAS_CAIRO AND TACTUS_HAS_SDL2)
    add_picture_sources(view controls.c panel.c pick.c playback.c window.c)
else()
    add_picture_sources(view no_window.c)
endif()
