# Splits C files into tokens, without their comments. Tokens are numbered across all files:
#   first[PATH], last[PATH]   the numbers of a file's tokens
#   text[N], gap[N]           a token, and the white space before it
#   directive[N]              for a token of a preprocessor line, the number of its "#"
#   included[N]               for an #include of one of our headers, which is one token: its name

BEGIN {
    WORD = "^[A-Za-z_][A-Za-z0-9_]*"
    NUMBER = "^[.]?[0-9]([A-Za-z0-9_.]|[eEpP][-+])*"
    QUOTED = "^(\"([^\"\\\\]|\\\\.)*\"|'([^'\\\\]|\\\\.)*')"
}

function fail(message) {
    print "drop-in: " message | "cat >&2"
    exit 1
}

function add_token(token) {
    text[++tokens] = token
    gap[tokens] = space
    space = ""
    if (open_directive)
        directive[tokens] = open_directive
}

# DIM_HEADER(folder, file) becomes folder/DIM/file.
function add_include(line) {
    add_token(line)
    if (line ~ /^# *include *</)
        return
    sub(/^# *include *("|DIM_HEADER\()/, "", line)
    sub(/[")].*/, "", line)
    sub(/, */, "/DIM/", line)
    included[tokens] = line
}

# Takes what comes first in `line`, and returns the rest.
function take(line) {
    if (in_comment) {
        in_comment = !match(line, /\*\//)
        return in_comment ? "" : substr(line, RSTART + 2)
    }
    if (line ~ /^\/\//)
        return ""
    if (line ~ /^\/\*/) {
        in_comment = 1
        space = space " "
        return substr(line, 3)
    }
    if (match(line, /^([ \t\r]+|\\\r?$)/))
        space = space substr(line, 1, RLENGTH)
    else if (match(line, WORD) || match(line, NUMBER) || match(line, QUOTED) ||
             match(line, /^(->|\.\.\.|.)/))
        add_token(substr(line, 1, RLENGTH))
    return substr(line, RLENGTH + 1)
}

function add_line(line,    continues) {
    continues = line ~ /\\\r?$/
    if (!in_comment && !open_directive && line ~ /^#/)
        open_directive = tokens + 1
    if (open_directive && line ~ /^# *include/)
        add_include(line)
    else
        while (line != "")
            line = take(line)
    sub(/[ \t\r]+$/, "", space)
    if (space !~ /(^|[^\\])\n$/)
        space = space "\n"
    if (!continues)
        open_directive = 0
}

function read_tokens(path,    line, status) {
    first[path] = tokens + 1
    space = "\n"
    while ((status = (getline line < path)) > 0)
        add_line(line)
    if (status < 0)
        fail("cannot read " path)
    close(path)
    last[path] = tokens
}
