# From the output of declarations.awk and the preprocessor's macro list, prints one line for each thing that
# a user's program can depend on. A field's line has its position, and a further line says where the struct
# ends, so that it cannot grow.

function trimmed(text) {
    gsub(/^ +| +$/, "", text)
    return text
}

function print_enumerators(name, body,    count, items, i, halves, value) {
    count = split(body, items, ",")
    value = -1
    for (i = 1; i <= count; i++) {
        value = split(items[i], halves, "=") > 1 ? halves[2] : value + 1
        gsub(/[ ()]/, "", value)
        if (halves[1] ~ /CLM_/)
            print "enum " (name == "" ? "" : name " ") trimmed(halves[1]) " = " value
    }
}

function print_fields(name, body,    count, fields, i) {
    count = split(body, fields, ";")
    for (i = 1; i < count; i++)
        printf "struct %s %02d: %s\n", name, i, trimmed(fields[i])
    printf "struct %s ends after %02d\n", name, count - 1
}

# A release changes its version, and CLM_API is the user's to define.
/^#define CLM_/ {
    print "macro " $2
    if ($2 !~ /^CLM_(API|VERSION_(MINOR|PATCH|STRING))$/)
        print "macro " $2 " = " trimmed(substr($0, length("#define " $2) + 1))
}

/^#/ || !/clm_|CLM_/ { next }

# The members of a nested union count as fields.
match($0, /[{].*[}]/) {
    body = substr($0, RSTART + 1, RLENGTH - 2)
    name = trimmed(substr($0, RSTART + RLENGTH))
    if (substr($0, 1, RSTART) ~ /enum/)
        print_enumerators(name, body)
    else
        print_fields(name, body)
    next
}

{ print /^typedef/ ? $0 : "function " $0 }
