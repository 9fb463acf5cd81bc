# Writes each OpenCL function that returns a code as one that only succeeds, unless mock/driver.c replaces it.
# Input: the output of declarations.awk.

BEGIN {
    print "#include \"clmagma_lite.h\""
}

/^cl_int cl[A-Z]/ {
    print "__attribute__((weak)) " $0 " {\n    return CL_SUCCESS;\n}"
}
