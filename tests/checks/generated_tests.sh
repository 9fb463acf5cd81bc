#!/bin/sh
# A new routine must get into the table of the generated tests as what it is, or stop the build.
. tests/support/harness.sh

# Usage: table_with ROW DECLARATION
table_with() {
    { cat tests/generate/routines.txt && echo "$1"; } >"$work/routines.txt"
    { echo "$2" | sed 's|\*/ |*/\n|' | sed '/^clm_status/s/^/CLM_API /' && cat clmagma_lite.h; } >"$work/comments.h"
    { cat clmagma_lite.h && echo "$2"; } | cc -E - | awk -f tools/declarations.awk >"$work/declarations.txt"
    awk -f tests/generate/routines.awk "$work/routines.txt" "$work/comments.h" "$work/declarations.txt" \
        >"$work/table.c"
}

# Usage: is_listed_as ENTRY ROW DECLARATION
is_listed_as() {
    table_with "$2" "$3" && grep -F "$1" "$work/table.c"
}

# The name holds parts of other routines' names, which must mean nothing.
routine='clm_status clm_zget_her_vector(clm_handle h, clm_transpose trans, cl_mem x, size_t x_offset);'
row='?get_her_vector z'

check 'a plain routine' is_listed_as \
    'call_clm_zget_her_vector, CLM_COMPLEX_DOUBLE, FIRST_OF_ITS_KIND, 3, {{"trans", CHOICE, {CLM_NO_TRANS, CLM_TRANS}}' \
    "$row" "/* Does not block. */ $routine"
check 'a routine that blocks' is_listed_as 'call_clm_zget_her_vector, CLM_COMPLEX_DOUBLE, FIRST_OF_ITS_KIND | BLOCKS,' \
    "$row" "/* Blocks. */ $routine"
check 'a routine without a row' fails_with 'clm_zget_her_vector needs a row' table_with '' "$routine"
check 'a row without a routine' fails_with 'has clm_zget_her_vector, which' table_with "$row" ''
check 'a test that does not call its routine' fails_with 'does not call' \
    table_with "$row tests/test_swap.c" "$routine"
check 'a parameter of a new type' fails_with 'clm_new has a parameter of type short *' \
    table_with 'new s' 'clm_status clm_new(clm_handle h, short *iterations);'
finish
