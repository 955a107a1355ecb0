# The drop-in files, tactus.h and tactus.c, which are installed for projects without CMake.

find_program(SH_PROGRAM sh)
find_program(AWK_PROGRAM awk)
if(NOT SH_PROGRAM OR NOT AWK_PROGRAM)
    message(STATUS "sh or awk was not found, so there will be no drop-in files")
    return()
endif()

set(folder ${PROJECT_BINARY_DIR}/drop-in)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS include/*.h src/*.[ch] scripts/drop-in/*)
add_custom_command(OUTPUT ${folder}/tactus.h ${folder}/tactus.c
    COMMAND ${SH_PROGRAM} ${PROJECT_SOURCE_DIR}/scripts/drop-in/make.sh ${folder}
    DEPENDS ${inputs} LICENSE VERBATIM)
add_custom_target(tactus_drop_in ALL DEPENDS ${folder}/tactus.h ${folder}/tactus.c)
install(FILES ${folder}/tactus.h ${folder}/tactus.c DESTINATION ${CMAKE_INSTALL_DATADIR}/tactus/drop-in)
