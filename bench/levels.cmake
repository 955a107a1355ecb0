# tactus-bench-levels: levels and characters. Each levels_*.c holds benchmarks that levels.c lists.
file(GLOB level_benchmarks CONFIGURE_DEPENDS levels_*.c)
add_executable(tactus-bench-levels levels.c ${level_benchmarks})
tactus_configure(tactus-bench-levels)
target_link_libraries(tactus-bench-levels PRIVATE tactus)
set_target_properties(tactus-bench-levels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
