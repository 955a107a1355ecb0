# The settings that all of our own targets share. None of them reaches a user's targets.

function(tactus_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise)
        return()
    endif()
    # These follow a game's own flags, and so undo any that would change a result.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow)
    # A field that is left out is zero, which always means its default.
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    if(TACTUS_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(TACTUS_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${TACTUS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE TAC_SANITIZED)
        target_link_options(${target} PRIVATE -fsanitize=${TACTUS_SANITIZE})
    endif()
endfunction()

# For the code that ships.
function(tactus_configure_strictly target)
    tactus_configure(${target})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wpedantic -Wconversion -Wdouble-promotion -Wvla
            -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wwrite-strings)
    endif()
    if(MINGW) # whose isnan() and isfinite() convert a double in a branch that is never taken
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()
