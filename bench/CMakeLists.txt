add_executable(tactus-bench main.c)
tactus_configure(tactus-bench)
target_link_libraries(tactus-bench PRIVATE tactus)
set_target_properties(tactus-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(scenes.cmake)
include(levels.cmake)
include(rollback.cmake)
