# tactus-bench-scenes: every kind of index on the scenes that break indexes.
add_executable(tactus-bench-scenes scenes.c scenes_make.c scenes_run.c)
tactus_configure(tactus-bench-scenes)
target_link_libraries(tactus-bench-scenes PRIVATE tactus)
set_target_properties(tactus-bench-scenes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
