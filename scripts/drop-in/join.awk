# Prints C files as one translation unit. Each line of input is "DIM SET PATH", for a file to add
# as it would be compiled in that dimension and instruction set, or "= TEXT" for a line to copy.
# The variable `sets` lists every instruction set.
#
# A header is printed once for each way in which it is compiled, which is its `scope`: once in all,
# once for each dimension, or once for each instruction set too. Every private name gets the number
# of the copy that declares it, so no two clash, and no macro needs undefining.

# Headers are walked for every file, so `hop` leads from each #include or declaration to the next.
function load(path,    n, stop) {
    if (path in first)
        return
    read_tokens(path)
    mark_names(path)
    stop = last[path] + 1
    for (n = last[path]; n >= first[path]; n--)
        if (n in included || declares[n]) {
            hop[n] = stop
            stop = n
        }
    first_stop[path] = stop
}

# The instruction set that a header is for, or "".
function set_of(path) {
    if (!sub(/^src\/math\/[a-z]+\//, "", path) || !sub(/\.h$/, "", path))
        return ""
    return index(" " sets " ", " " path " ") ? path : ""
}

# The file that the #include at `n` brings in, or "" if it is public or for another set.
function header_at(n,    path) {
    path = "src/" included[n]
    sub(/\/DIM\//, "/" dim "d/", path)
    if (path ~ /^src\/tactus\// || (set_of(path) != "" && set_of(path) != set))
        return ""
    load(path)
    return path
}

function uses_lanes(path,    n, header) {
    if (path in lanes_in)
        return lanes_in[path]
    lanes_in[path] = path == "src/math/lanes.h"
    for (n = first_stop[path]; n <= last[path] && !lanes_in[path]; n = hop[n])
        if (n in included && (header = header_at(n)) != "")
            lanes_in[path] = uses_lanes(header)
    return lanes_in[path]
}

# A header for one dimension or set is a part of the one that includes it.
function scope_at(n, outer_scope,    path) {
    path = header_at(n)
    if (included[n] ~ /\/DIM\// || path ~ /^src\/math\/[a-z]+\//)
        return outer_scope
    return path ~ /^src\/base\// ? "all" : uses_lanes(path) ? dim "d_" set : dim "d"
}

# Sets `alias` for each private name of a file and its headers.
function bind_names(path, scope,    n, header) {
    if (path in bound)
        return
    bound[path] = 1
    if (!((path, scope) in copy))
        copy[path, scope] = ++copies
    for (n = first_stop[path]; n <= last[path]; n = hop[n])
        if (n in included && (header = header_at(n)) != "")
            bind_names(header, scope_at(n, scope))
        else if (declares[n] && !(text[n] in alias))
            alias[text[n]] = text[n] "__" (is_tag[n] && path ~ /h$/ ? scope : copy[path, scope])
}

function print_file(path, scope,    n, header) {
    if ((path, scope) in printed)
        return
    printed[path, scope] = 1
    printf "\n\n// %s", path
    for (n = first[path]; n <= last[path]; n++)
        if (!(n in included))
            printf "%s%s", gap[n], (!fixed[n] && text[n] in alias) ? alias[text[n]] : text[n]
        else if ((header = header_at(n)) != "")
            print_file(header, scope_at(n, scope))
}

$1 == "=" {
    printf "\n%s", substr($0, 3)
    next
}

{
    dim = $1
    set = $2
    scope_of_file = $3 ~ /^src\/base\// ? "all" : dim "d_" set
    split("", alias)
    split("", bound)
    load($3)
    bind_names($3, scope_of_file)
    print_file($3, scope_of_file)
}

END { print "" }
