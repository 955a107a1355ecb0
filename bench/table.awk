# Turns the runs of compare.sh into rows of a Markdown table.

function field(key,    text) {
    match($0, "\"" key "\": \"?[^,\"}]*")
    text = substr($0, RSTART + length(key) + 4, RLENGTH - length(key) - 4)
    sub(/^"/, "", text)
    return text
}

function median(driver, key,    n, i, j, sorted, value) {
    n = runs[driver]
    for (i = 1; i <= n; i++) {
        value = figures[driver, key, i]
        for (j = i; j > 1 && sorted[j - 1] > value; j--)
            sorted[j] = sorted[j - 1]
        sorted[j] = value
    }
    return (sorted[int((n + 1) / 2)] + sorted[int(n / 2) + 1]) / 2
}

# The machine's noise only ever adds time.
function quickest(driver,    i, least) {
    for (i = 1; i <= runs[driver]; i++)
        if (i == 1 || figures[driver, "ms", i] < least)
            least = figures[driver, "ms", i]
    return least
}

function fastest_peer(    driver, best) {
    for (driver in runs)
        if (driver != "ours" && driver != "single" && (!best || median(driver, "ms") < median(best, "ms")))
            best = driver
    return best
}

function complain(message) {
    print "compare: " message >"/dev/stderr"
    status = 1
}

function check_against(peer, driver, workload,    error) {
    error = checks[driver] - checks[peer]
    if ((error < 0 ? -error : error) > tolerance * checks[peer])
        complain(workload ": our check is " checks[driver] ", and " peer "'s " checks[peer])
}

function print_row(workload,    peer, ratio, single, memory) {
    peer = fastest_peer()
    if ("single" in runs)
        single = sprintf("%.3g", median("single", "ms"))
    memory = sprintf("%.1f", median("ours", "mb"))
    if (peer) {
        check_against(peer, "ours", workload)
        ratio = sprintf("%.3g | **%.2f** | %.2f", median(peer, "ms"),
            median(peer, "ms") / median("ours", "ms"), quickest(peer) / quickest("ours"))
        memory = memory sprintf(" (%.1f)", median(peer, "mb"))
    }
    if (peer && single) {
        check_against(peer, "single", workload)
        single = single sprintf(" (%.2f)", median(peer, "ms") / median("single", "ms"))
    }
    printf "| `%s` | %.3g | %s | %s | %s | %.1f | %s |\n", workload, median("ours", "ms"), peer,
        peer ? ratio : "| |", single, median("ours", "worst"), memory
    fflush()
}

BEGIN {
    print "| workload | ms | fastest peer | its ms | ratio | when quiet | singly: ms (ratio) | p99 / median | MB (peer's) |"
    print "| --- | ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: |"
}

$1 == "failed" {
    complain($0)
    next
}

$1 == "done" {
    if ("ours" in runs)
        print_row($2)
    split("", runs)
    next
}

{
    driver = $1 == "peer" ? field("library") : $1
    n = ++runs[driver]
    figures[driver, "ms", n] = field("ms") + 0
    figures[driver, "mb", n] = field("peak_mb") + 0
    figures[driver, "worst", n] = field("p99_ms") / field("ms")
    checks[driver] = field("check") + 0
    tolerance = field("tolerance") + 0
}

END { exit status }
