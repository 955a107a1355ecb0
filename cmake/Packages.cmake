# What `cpack --config build/CPackConfig.cmake` makes: a TGZ and, where Debian's tools are, a DEB.

set(CPACK_GENERATOR TGZ)
# Without these two, a DEB could not say which packages it depends on.
find_program(DPKG_SHLIBDEPS_PROGRAM dpkg-shlibdeps)
find_program(FILE_PROGRAM file)
if(DPKG_SHLIBDEPS_PROGRAM AND FILE_PROGRAM AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
elseif(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    message(STATUS "dpkg-dev or file is missing, so cpack will make no DEB")
endif()

string(TOLOWER "tactus-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
    CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_VENDOR "The Tactus maintainers")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR} CACHE STRING "Who a DEB names as its maintainer")
set(CPACK_PACKAGE_DESCRIPTION "Static and shared C libraries, their headers, and the tactus command.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    set(CPACK_STRIP_FILES ON)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# Only a program that links the static io library needs these.
list(JOIN io_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
# The tool loads these for a PNG and for its window.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libcairo2, libsdl2-2.0-0")

include(CPack)
