# Prints the public header `top`, with each header that it includes in the place of its #include.

function print_header(path,    folder, line, name) {
    while (sub(/[^\/]+\/\.\.\//, "", path))
        continue
    if (path in printed)
        return
    printed[path] = 1
    folder = path
    sub(/[^\/]+$/, "", folder)
    while ((getline line < path) > 0)
        if (line ~ /^#include "/ && split(line, name, "\""))
            print_header(folder name[2])
        else
            print line
}

BEGIN { print_header(top) }
