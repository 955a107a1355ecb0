find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY cmocka REQUIRED)

# One program of cmocka tests.
function(tactus_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;DEFINITIONS")
    add_executable(${name} ${arg_SOURCES})
    tactus_configure(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${CMOCKA_INCLUDE_DIR})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINITIONS})
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} ${CMOCKA_LIBRARY})
    if(NOT MSVC) # more would take longer to compile than it saves
        target_compile_options(${name} PRIVATE $<IF:$<BOOL:${TACTUS_SANITIZE}>,-O0,$<$<CONFIG:Release>:-O1>>)
    endif()
    add_test(NAME ${name} COMMAND ${name})
endfunction()

# As in src/, a test at the top of core/ runs in both dimensions.
foreach(dim 2 3)
    file(GLOB sources CONFIGURE_DEPENDS core/test_*.c core/${dim}d/test_*.c)
    foreach(source ${sources})
        cmake_path(GET source STEM stem)
        tactus_add_test(${stem}_${dim}d SOURCES ${source} LIBRARIES tactus DEFINITIONS DIM=${dim})
        tactus_use_internals(${stem}_${dim}d)
    endforeach()
endforeach()

add_subdirectory(project)
if(TARGET tactus_io)
    add_subdirectory(io)
    add_subdirectory(tool)
endif()
