# tactus-bench-rollback2 and 3: what a save and a restore cost, beside a step.
foreach(dim 2 3)
    add_executable(tactus-bench-rollback${dim} rollback.c)
    tactus_configure(tactus-bench-rollback${dim})
    target_compile_definitions(tactus-bench-rollback${dim} PRIVATE DIM=${dim})
    target_link_libraries(tactus-bench-rollback${dim} PRIVATE tactus)
    set_target_properties(tactus-bench-rollback${dim} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
