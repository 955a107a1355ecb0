# Compares two lists of the API, the old one first, and prints each difference as "added" or
# "BROKEN". Exits with 0 if there is none, 1 if there are only additions, and 2 on a break.

function report(is_break, what) {
    print (is_break ? "BROKEN " : "added  ") what
    verdict = is_break || verdict == 2 ? 2 : 1
}

function offset_of(value) { return substr(value, length("at ") + 1) + 0 }

function end_of(room) { return substr(room, index(room, ",")) }

# An old program has zeros in the reserved words, but may have anything in a struct's padding.
function check_new_field(key, value,    record, room) {
    record = key
    gsub(/^field |\..*/, "", record)
    room = "field " record ".reserved"
    if (!(("struct " record) in old))
        report(0, key ": " value)
    else if (!(room in old))
        report(1, key ": " record " is frozen")
    else if (offset_of(value) < offset_of(old[room]))
        report(1, key ": it is not within the reserved words")
    else
        report(0, key ": " value)
}

{
    key = substr($0, 1, index($0, ":") - 1)
    value = substr($0, length(key) + 3)
}

NR == FNR {
    old[key] = value
    old_keys[++old_count] = key
    next
}

{ new[key] = value }

!(key in old) {
    if ($1 == "field")
        check_new_field(key, value)
    else
        report(0, $0)
    next
}

# The reserved words give way to new fields, but end where they did.
value != old[key] {
    report(key !~ /\.reserved$/ || end_of(value) != end_of(old[key]),
           key ": was " old[key] "; is " value)
}

END {
    for (i = 1; i <= old_count; i++)
        if (!(old_keys[i] in new) && old_keys[i] !~ /\.reserved$/)
            report(1, old_keys[i] ": it is gone")
    exit verdict
}
