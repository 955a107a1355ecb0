# bench/compare.sh on stand-in drivers, one of which prints a banner before its figures.
cmake_minimum_required(VERSION 3.21)

function(write_driver path banner library ms)
    file(WRITE ${path} "#!/bin/sh\n[ $# -gt 0 ] || { echo work; exit; }\n${banner}\n"
        "echo '{\"workload\": \"work\", \"library\": \"${library}\", \"ms\": ${ms}, \"check\": 5, "
        "\"peak_mb\": 1.0, \"mean_ms\": ${ms}, \"p99_ms\": ${ms}, \"tolerance\": 0}'\n")
    file(CHMOD ${path} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endfunction()

write_driver(${SCRATCH}/ours "" tactus 2)
write_driver(${SCRATCH}/peers/quiet "" quiet 8)
write_driver(${SCRATCH}/peers/talkative "echo one; echo two" talkative 6)
execute_process(COMMAND sh ${ROOT}/bench/compare.sh ${SCRATCH}/ours ${SCRATCH}/peers
    OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(FIND "${table}" "| `work` | 2 | talkative | 6 | **3.00** |" place)
if(place EQUAL -1)
    message(FATAL_ERROR "The table lacks the fastest peer's row:\n${table}")
endif()
