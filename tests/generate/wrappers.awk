# Writes a __wrap_ function, as support/intercept.h describes, for each OpenCL function that the library calls.
# Input: the names of those functions, then the output of declarations.awk.

BEGIN {
    print "#include \"tests/support/intercept.h\""
}

NR == FNR {
    is_called[$NF] = 1
    next
}

# The names of the parameters, which for a callback is inside its first parentheses.
function argument_names(parameters,    count, list, i, names) {
    gsub(/\)\([^()]*\)/, "", parameters)
    count = split(parameters, list, ",")
    for (i = 1; i <= count; i++) {
        sub(/.*[ *]/, "", list[i])
        names = names (i > 1 ? ", " : "") list[i]
    }
    return names
}

!/^typedef/ && match($0, /cl[A-Z][A-Za-z]*\(/) && (substr($0, RSTART, RLENGTH - 1) in is_called) {
    type = substr($0, 1, RSTART - 1)
    name = substr($0, RSTART, RLENGTH - 1)
    parameters = substr($0, RSTART + RLENGTH, length($0) - RSTART - RLENGTH)
    arguments = argument_names(parameters)
    gives_code = type ~ /^cl_int/

    printf "\n%s__real_%s(%s);\n", type, name, parameters
    printf "%s__wrap_%s(%s) {\n", type, name, parameters
    if (name !~ /^clRelease/) {
        printf "    const cl_int fault = intercept_call(\"%s\");\n", name
        if (!gives_code)
            print "    if (fault && errcode_ret)\n        *errcode_ret = fault;"
        printf "    if (fault)\n        return %s;\n", gives_code ? "fault" : "NULL"
    }
    printf "    %sresult = __real_%s(%s);\n", type, name, arguments
    if (name == "clCreateKernelsInProgram")
        print "    intercept.references += !result && kernels ? (long)*num_kernels_ret : 0;"
    else if (name ~ /^clCreate/)
        print "    intercept.references += result != NULL;"
    else if (name ~ /^clRe(tain|lease)/)
        printf "    intercept.references %s= !result;\n", name ~ /Retain/ ? "+" : "-"
    else if (parameters ~ /cl_event \*event(,|$)/)
        printf "    intercept.references += %sresult && event;\n", gives_code ? "!" : ""
    else if (name ~ /^clGet(Device|Platform)Info/)
        print "    intercept_answer(param_name, param_value);"
    print "    return result;\n}"
}
