# The shared libraries. Each is linked from the objects of its static twin, so nothing is compiled
# twice. Those hide every name that TAC_API does not mark.

# A sanitizer's runtime belongs to the program, and some targets have no shared libraries.
get_property(supported GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(TACTUS_SANITIZE OR CMAKE_C_FLAGS MATCHES "-fsanitize" OR EMSCRIPTEN OR NOT supported)
    return()
endif()

function(add_shared_twin static export_name)
    get_target_property(objects ${static} SOURCES)
    set(shared ${static}_shared)
    add_library(${shared} SHARED ${objects})
    add_library(tactus::${export_name} ALIAS ${shared})
    # The soname changes only with a break of what docs/compatibility.md promises.
    set_target_properties(${shared} PROPERTIES OUTPUT_NAME ${static} EXPORT_NAME ${export_name}
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(MSVC) # whose import library would have the static library's name
        set_target_properties(${shared} PROPERTIES ARCHIVE_OUTPUT_NAME ${shared} PDB_NAME ${shared})
    endif()
    if(WIN32)
        list(TRANSFORM objects REPLACE "^\\$<TARGET_OBJECTS:(.*)>$" "\\1" OUTPUT_VARIABLE targets)
        set_property(TARGET ${targets} APPEND PROPERTY COMPILE_DEFINITIONS TAC_BUILDING_DLL)
        # A game should not have to ship MinGW's own DLL too.
        target_link_options(${shared} PRIVATE $<$<BOOL:${MINGW}>:-static-libgcc>)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # The library's calls of its own public functions stay direct, as in the static one.
        target_link_options(${shared} PRIVATE LINKER:--no-undefined,-Bsymbolic-functions)
    endif()
endfunction()

add_shared_twin(tactus shared)
target_include_directories(tactus_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(tactus_shared PRIVATE Threads::Threads)
if(NOT WIN32)
    target_link_libraries(tactus_shared PUBLIC m)
endif()

if(TARGET tactus_io)
    add_shared_twin(tactus_io io_shared)
    target_link_libraries(tactus_io_shared PUBLIC tactus_shared PRIVATE ${io_dependencies})
    set_target_properties(tactus_io_shared PROPERTIES
        INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
endif()
