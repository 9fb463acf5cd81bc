# Writes the table of support/routines.h from the output of declarations.awk: an entry for each public function
# that takes a handle and a buffer. One with a parameter of an unknown type goes on the list of those left out.

BEGIN {
    print "#include \"tests/support/routines.h\""
}

# Sets `kind`, and returns the expression that passes arguments[i] as that type.
function passed_as(type, i,    argument) {
    argument = "arguments[" i "]"
    if (type ~ /^(const )?(void|float|double|cl_half|cl_int|cl_long|clm_complex_[a-z]+) \*$/) {
        kind = "HOST_ARRAY"
        return argument ".host"
    }
    if (type ~ /clm_cg_(desc|result) /) {
        kind = "OPTIONAL"
        return "NULL"
    }
    sub(/ $/, "", type)
    if (type == "clm_sparse") {
        kind = "SPARSE"
        return argument ".sparse"
    }
    if (type == "cl_mem") {
        kind = "BUFFER"
        return argument ".buffer"
    }
    kind = type ~ /^clm_(layout|transpose|uplo|diag|side|type)$/ ? "CHOICE" : \
           type == "clm_int" ? "INTEGER" : \
           type == "size_t" ? "OFFSET" : \
           type ~ /^(float|double|cl_half|cl_int|cl_long|clm_complex_[a-z]+)$/ ? "FACTOR" : ""
    if (type ~ /complex/)
        return "(" type "){" argument ".value, " argument ".value / 2}"
    return "(" type ")" argument ".value"
}

/^clm_status clm_[a-z0-9_]*\(clm_handle h, .*cl_mem [a-z]/ {
    count = split($0, parts, /[(,)] ?/) - 3
    name = substr(parts[1], length("clm_status ") + 1)
    call = parameters = ""
    for (i = 0; i < count; i++) {
        match(parts[i + 3], /[a-z0-9_]+$/)
        call = call ", " passed_as(substr(parts[i + 3], 1, RSTART - 1), i)
        parameters = parameters "{\"" substr(parts[i + 3], RSTART) "\", " kind "}, "
        if (kind == "") {
            left_out = left_out "\"" name "\", "
            next
        }
    }
    printf "\nstatic clm_status call_%s(clm_handle h, const argument *arguments) {\n", name
    printf "    return %s(h%s);\n}\n", name, call
    table = table "    {\"" name "\", call_" name ", " count ", {" parameters "}},\n"
}

END {
    printf "\nconst routine routines[] = {\n%s};\n", table
    print "const int routine_count = COUNT(routines);"
    print "const char *const routines_left_out[] = {" left_out "NULL};"
}
