# What `cmake --install` gives. No file of it holds the prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tactus)
set(staging ${PROJECT_BINARY_DIR}/packaging)

# Installs those of the targets that this build has, as PART.cmake of the CMake package.
function(install_libraries part)
    foreach(target ${ARGN})
        if(TARGET ${target})
            install(TARGETS ${target} EXPORT ${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        endif()
    endforeach()
    install(EXPORT ${part} NAMESPACE tactus:: DESTINATION ${package_folder})
endfunction()

# Installs NAME.pc. It names a static library by its path, since -l would choose the shared one.
function(install_pc_file name target description requires others)
    if(NOT TARGET ${target})
        return()
    endif()
    set(libraries "\${libdir}/$<TARGET_LINKER_FILE_NAME:${target}>")
    if(target MATCHES "^(.*)_shared$" AND NOT WIN32)
        set(libraries "-L\${libdir} -Wl,-rpath,\${libdir} -l${CMAKE_MATCH_1}")
    endif()
    list(JOIN others " " others)
    file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
    file(READ ${PROJECT_SOURCE_DIR}/cmake/tactus.pc.in template)
    string(CONFIGURE "${template}" text @ONLY)
    file(GENERATE OUTPUT ${staging}/$<CONFIG>/${name}.pc CONTENT "${text}")
    install(FILES ${staging}/$<CONFIG>/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Sets `result` to the names, as -l takes them, of the libraries that the io library needs.
function(name_io_dependencies result)
    get_target_property(optional tactus_io_options INTERFACE_LINK_LIBRARIES)
    set(paths ${PNG_LIBRARY} ${JANSSON_LIBRARY} ${ZLIB_LIBRARY} ${optional})
    list(FILTER paths INCLUDE REGEX "/")
    list(TRANSFORM paths REPLACE "^.*/(lib)?([^./]+)[^/]*$" "\\2")
    list(REMOVE_DUPLICATES paths)
    set(${result} ${paths} PARENT_SCOPE)
endfunction()

install_libraries(tactus-core tactus tactus_shared)
set(math_option $<$<NOT:$<PLATFORM_ID:Windows>>:-lm>)
install_pc_file(tactus tactus "${PROJECT_DESCRIPTION}" ""
    "${math_option};$<$<NOT:$<PLATFORM_ID:Windows,Emscripten>>:-pthread>")
install_pc_file(tactus-shared tactus_shared "${PROJECT_DESCRIPTION}" "" ${math_option})

set(io_libraries "")
if(TARGET tactus_io)
    set_target_properties(tactus_io PROPERTIES EXPORT_NAME io)
    install_libraries(tactus-io tactus_io tactus_io_shared)
    name_io_dependencies(io_libraries)
    list(TRANSFORM io_libraries PREPEND -l OUTPUT_VARIABLE io_options)
    set(description "Reads images, meshes, maps and scenes for Tactus")
    install_pc_file(tactus-io tactus_io "${description}" tactus "${io_options}")
    install_pc_file(tactus-io-shared tactus_io_shared "${description}" tactus-shared "")

    # The tool holds Tactus itself. It keeps the way to any library outside the system's folders.
    set_target_properties(tactus_tool PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS tactus_tool)
endif()

configure_package_config_file(cmake/tactus-config.cmake.in ${staging}/tactus-config.cmake
    INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(${staging}/tactus-config-version.cmake
    COMPATIBILITY SameMajorVersion)
install(FILES ${staging}/tactus-config.cmake ${staging}/tactus-config-version.cmake
    DESTINATION ${package_folder})

install(DIRECTORY include/tactus DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
