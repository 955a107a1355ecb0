# Finds which of a file's tokens name something private to a translation unit, and which only look
# as if they might. It leans on the project's style: types are capitalised, members are not, and
# macros are in capitals.
#   declares[N]   the token is where a macro, type, enumerator or static is declared
#   is_tag[N]     it is the tag of a struct, which several headers may declare
#   fixed[N]      it is a member, a macro's parameter or part of a longer name: never rename it

# Those that the compiler or the public headers read keep their names.
function is_setting(name) { return name ~ /^(_|TAC_)/ }

function mark_macro(hash,    n, parameters) {
    declares[hash + 2] = !is_setting(text[hash + 2])
    if (text[hash + 3] != "(" || gap[hash + 3] != "")
        return
    for (n = hash + 4; text[n] != ")"; n++)
        parameters[text[n]] = 1
    for (n = hash + 4; directive[n] == hash; n++)
        if (text[n] in parameters)
            fixed[n] = 1
}

# Which of "struct" and "enum" the brace at `n` opens, if either.
function opened_by(n) {
    n -= text[n - 1] == ")" && text[n - 4] == "TAC" ? 5 : text[n - 1] ~ /^(struct|union|enum)$/ ? 1 : 2
    return text[n] == "enum" ? "enum" : text[n] ~ /^(struct|union)$/ ? "struct" : "block"
}

# Keeps `inside[depth]` as what the innermost open bracket is.
function follow_brackets(n,    token) {
    token = text[n]
    if (token == "{")
        inside[++depth] = opened_by(n)
    else if (token == "(" && text[n - 1] == "offsetof")
        inside[++depth] = "offsetof"
    else if (token == "(" && text[n + 1] == "*" && depth == 0)
        inside[++depth] = "pointer"
    else if (token == "(" && text[n + 1] == "*" && inside[depth] == "struct")
        inside[++depth] = "struct"
    else if (token == "(" || token == "[")
        inside[++depth] = "other"
    else if (token == "}" || token == ")" || token == "]")
        depth--
}

function is_fixed(n) {
    if (text[n - 1] == "(" && text[n + 1] == ")" && text[n - 2] ~ /^(TAC|INTERNAL)$/)
        return 1
    return text[n] ~ /^[a-z]/ && (text[n - 1] == "." || text[n - 1] == "->" ||
                                  inside[depth] == "struct" || inside[depth] == "offsetof")
}

# Follows a declaration at the top of a file: whether it is private, and is past its "=".
function follow_declaration(n,    token) {
    token = text[n]
    if (token ~ /^(static|typedef|ALWAYS_INLINE|NEVER_INLINE)$/)
        is_private = 1
    else if (token == "=" || token == ",")
        in_value = token == "="
    else if (token == ";" || (token == "}" && inside[1] == "block" && !in_value))
        is_private = in_value = 0
}

function is_declarator(n,    after) {
    after = text[n + 1]
    if (inside[depth] == "enum" && inside[1] != "block")
        return text[n - 1] == "{" || text[n - 1] == ","
    if (!is_private || in_value)
        return 0
    if (depth > 0)
        return inside[depth] == "pointer" && (after == ")" || after == "[")
    if (after == "(")
        return text[n] ~ /^[^_].*[a-z]/ && text[n + 2] != "*"
    return after == "=" || after == ";" || after == "," || after == "["
}

function mark_names(path,    n) {
    depth = is_private = in_value = 0
    for (n = first[path]; n <= last[path]; n++) {
        if (directive[n] == n && text[n + 1] == "define")
            mark_macro(n)
        follow_brackets(n)
        if (depth == 0 && !directive[n])
            follow_declaration(n)
        if (text[n] !~ WORD)
            continue
        if (is_fixed(n))
            fixed[n] = 1
        else if (text[n - 1] ~ /^(struct|union|enum)$/ && text[n] ~ /^[A-Z].*[a-z]/)
            declares[n] = is_tag[n] = 1
        else if (!directive[n] && is_declarator(n))
            declares[n] = 1
    }
    if (depth != 0)
        fail(path " has brackets that do not pair up")
}
