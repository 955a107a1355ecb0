# Each member of a World has a row in src/world/rollback/state.c, so that no snapshot can forget it.
cmake_minimum_required(VERSION 3.21)

file(READ ${ROOT}/src/world/rollback/state.c rows)

# The names of the members of the struct in `header` whose definition ends with `ending`.
function(read_members header ending result)
    file(READ ${ROOT}/src/${header} text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REPLACE ";" "," text "${text}")
    if(NOT text MATCHES "{([^{}]*)}${ending},")
        message(FATAL_ERROR "${header} has no struct that ends with }${ending};")
    endif()
    string(REGEX REPLACE "\\[[^]]*\\]" "" members "${CMAKE_MATCH_1}")
    string(REGEX MATCHALL "[a-z_0-9]+," members "${members}")
    list(TRANSFORM members REPLACE "," "")
    set(${result} ${members} PARENT_SCOPE)
endfunction()

# Each member is named after `prefix` in a row, or else has rows for its own members, which must
# then be checked in their turn.
function(expect_rows prefix header ending)
    read_members(${header} "${ending}" members)
    foreach(member ${members})
        string(FIND "${rows}" "(${prefix}${member})" place)
        if(place EQUAL -1 AND NOT member IN_LIST ARGN)
            message(SEND_ERROR "${header}: ${member} has no row in src/world/rollback/state.c, "
                "which says whether a snapshot keeps it")
        endif()
    endforeach()
endfunction()

expect_rows("" world/world.h "" broad targets characters simulation)
expect_rows(targets. world/records.h " Targets")
expect_rows(characters. world/characters/characters.h " Characters")
expect_rows(simulation. world/rigid/simulation.h " Simulation")
expect_rows(broad. index/broad_phase.h " BroadPhase" items)
expect_rows(broad.items. index/structure.h " Items")

# These have their rows in macros.
expect_rows(group. index/group.h " Group")
expect_rows(set. base/slot_set.h " SlotSet")
expect_rows(handles. base/handles.h " Handles")
expect_rows(table. base/pair_table.h " PairTable")
