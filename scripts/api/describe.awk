# Reads the public headers as `cc -E -dD` prints them, and writes the statements of a C program that
# prints one line, "KIND NAME: VALUE", for each thing that a compiled game can depend on.
# The variable `folder` is the one that they were included from.

function tidy(text) {
    gsub(/_Bool/, "bool", text)
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    gsub(/\( /, "(", text)
    gsub(/ \)/, ")", text)
    gsub(/ ,/, ",", text)
    return text
}

function say(line, numbers) {
    gsub(/[\\"]/, "\\\\&", line)
    print (numbers == "" ? "puts(\"" line "\");" : "printf(\"" line "\\n\", " numbers ");")
}

# As split(), but leaves alone what is in brackets.
function split_outside(text, parts, separator,    count, depth, from, i, c) {
    from = 1
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        depth += (index("({[", c) > 0) - (index(")}]", c) > 0)
        if (depth == 0 && c == separator) {
            parts[++count] = tidy(substr(text, from, i - from))
            from = i + 1
        }
    }
    if (tidy(substr(text, from)) != "")
        parts[++count] = tidy(substr(text, from))
    return count
}

# Returns a declaration without its name, which it leaves in `name`. Parameters lose theirs too,
# since no program depends on them.
function type_of(declaration,    rest, parameters, count, i) {
    if (match(declaration, /\([^()]*\)$/)) {
        rest = substr(declaration, RSTART + 1, RLENGTH - 2)
        declaration = substr(declaration, 1, RSTART - 1)
        count = split_outside(rest, parameters, ",")
        rest = "("
        for (i = 1; i <= count; i++)
            rest = rest (i > 1 ? ", " : "") (parameters[i] == "void" ? "void" : type_of(parameters[i]))
        rest = rest ")"
    } else if (match(declaration, /\[.*/)) {
        rest = substr(declaration, RSTART)
        declaration = substr(declaration, 1, RSTART - 1)
    }
    if (sub(/\)$/, "", declaration))
        rest = ")" rest
    match(declaration, /[A-Za-z_0-9]+$/)
    name = substr(declaration, RSTART)
    return tidy(substr(declaration, 1, RSTART - 1) rest)
}

function describe_fields(record, body,    lines, fields, count, field_count, i, j, base, type,
                         offset) {
    count = split_outside(body, lines, ";")
    for (i = 1; i <= count; i++) {
        field_count = split_outside(lines[i], fields, ",")
        for (j = 1; j <= field_count; j++) {
            type = type_of(j == 1 ? fields[j] : base " " fields[j])
            base = type
            sub(/[*[].*/, "", base)
            offset = "offsetof(" record ", " name ")"
            if (name == "reserved")
                say("field " record ".reserved: at %zu, up to %zu",
                    offset ", " offset " + sizeof ((" record " *)0)->reserved")
            else
                say("field " record "." name ": at %zu, " type, offset)
        }
    }
}

function describe_values(record, body,    values, count, i) {
    count = split_outside(body, values, ",")
    for (i = 1; i <= count; i++) {
        sub(/ *=.*/, "", values[i])
        say("value " values[i] ": %lld, of " record, "(long long)" values[i])
    }
}

function describe(statement,    kind, body, type) {
    kind = statement ~ /^typedef enum/ ? "enum" : "struct"
    if (match(statement, /[{].*[}]/)) {
        body = substr(statement, RSTART + 1, RLENGTH - 2)
        type = tidy(substr(statement, RSTART + RLENGTH))
        say(kind " " type ": %zu bytes, aligned to %zu", "sizeof(" type "), _Alignof(" type ")")
        if (kind == "enum")
            describe_values(type, body)
        else
            describe_fields(type, body)
    } else if (statement !~ /tac_needs_/) {
        kind = sub(/^typedef /, "", statement) ? "type" : "function"
        sub(/^extern /, "", statement)
        type = type_of(statement)
        say(kind " " name ": " type)
    }
}

/^# [0-9]+ "/ {
    is_ours = index($0, "/tactus/") && index($0, "\"" folder)
    is_linkage = $0 ~ /\/linkage\.h"/
    next
}

!is_ours || is_linkage { next }

/^#define TAC[23]?_/ && $2 != "TAC_VERSION" {
    match($2, /^[A-Z0-9_]+/)
    say("macro " substr($2, 1, RLENGTH) ": " tidy(substr($0, length("#define ") + RLENGTH + 1)))
}

!/^#/ { code = code " " $0 }

END {
    statement_count = split_outside(code, statements, ";")
    for (s = 1; s <= statement_count; s++)
        describe(statements[s])
}
