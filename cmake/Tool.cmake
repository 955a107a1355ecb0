# The tactus command. Of src/ it can include only io/read/, the reading of JSON that scenes and
# queries share, so it reaches the library through the public headers alone.

function(configure_tool_target name)
    tactus_configure_strictly(${name})
    target_include_directories(${name} PRIVATE
        ${PROJECT_SOURCE_DIR}/tool ${PROJECT_SOURCE_DIR}/src/io/read)
    target_include_directories(${name} SYSTEM PRIVATE ${JANSSON_INCLUDE_DIR})
endfunction()

add_executable(tactus_tool tool/info.c tool/main.c tool/options.c tool/output.c
    tool/progress.c tool/query.c tool/tally.c)
configure_tool_target(tactus_tool)
target_link_libraries(tactus_tool PRIVATE tactus::io ${JANSSON_LIBRARY})
# A generator expression keeps multi-configuration generators from adding a folder.
set_target_properties(tactus_tool PROPERTIES
    OUTPUT_NAME tactus RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)

# Loading assimp takes several times as long as the rest of the tool's start, so where it can, the
# tool waits until it meets a mesh file.
if(TACTUS_WITH_ASSIMP AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY MATCHES "\\.so$"
        AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    file(REAL_PATH ${ASSIMP_LIBRARY} versioned)
    string(REGEX REPLACE "^.*/(.*\\.so(\\.[0-9]+)?)[.0-9]*$" "\\1" soname ${versioned})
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
        tool/${dim}d/differences.c)
    configure_tool_target(tactus_tool_${dim}d)
    target_compile_definitions(tactus_tool_${dim}d PRIVATE DIM=${dim})
    target_sources(tactus_tool PRIVATE $<TARGET_OBJECTS:tactus_tool_${dim}d>)
endforeach()
