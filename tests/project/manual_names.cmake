# Each name of the API that the manual mentions is in the code of the public headers.
cmake_minimum_required(VERSION 3.21)
include(${CMAKE_CURRENT_LIST_DIR}/pages.cmake)

function(names_in text result)
    string(REGEX MATCHALL "(^|[^A-Za-z0-9_])(tac|TAC)[23]?_[A-Za-z0-9_]+" names "${text}")
    list(TRANSFORM names REPLACE "^[^tT]" "")
    list(REMOVE_DUPLICATES names)
    set(${result} ${names} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE headers ${ROOT}/include/*.h)
set(known "")
foreach(header ${headers})
    file(READ ${header} code)
    string(REGEX REPLACE "//[^\n]*|[][;]" " " code "${code}")
    names_in("${code}" names)
    list(APPEND known ${names})
endforeach()

foreach(page ${pages})
    read_prose(${page} prose) # The compiler checks the blocks of code.
    names_in("${prose}" names)
    list(REMOVE_ITEM names ${known})
    foreach(name ${names})
        if(NOT (name MATCHES "_$" AND ";${known}" MATCHES ";${name}")) # a prefix
            message(SEND_ERROR "${page} mentions ${name}, which is in no public header")
        endif()
    endforeach()
endforeach()
