#!/bin/bash
# What the header costs its user: compile time, code size, and the wait for a first result.
. tests/support/harness.sh
.ci/install clang g++ || exit 1
strict=(-O2 -Wall -Wextra -pedantic -Werror -DCLMAGMA_LITE_IMPLEMENTATION -I. -c)
echo '#include "clmagma_lite.h"' >"$work/implementation.c"

# Usage: at_most LIMIT NAME VALUE
at_most() {
    echo "$2: $3 (at most $1)"
    check "$2" awk -v limit="$1" -v value="$3" 'BEGIN { exit !(value > 0 && value <= limit) }'
}

# The least of three runs of a command that prints a number: other work on the machine only adds time.
best_of_three() {
    for _ in 1 2 3; do "$@"; done | sort -g | head -n 1
}

compile_seconds() {
    local TIMEFORMAT='%U %S'
    { time gcc -std=c99 "${strict[@]}" "$work/implementation.c" -o "$work/gcc.o"; } 2>&1 | awk '{ print $1 + $2 }'
}

at_most 5 'seconds to compile at -O2' "$(best_of_three compile_seconds)"
at_most 600 'KiB of object file' $((($(wc -c <"$work/gcc.o") + 1023) / 1024))

# Some warnings appear only with the optimiser on.
check 'g++ at -O2' g++ -x c++ -std=c++11 "${strict[@]}" "$work/implementation.c" -o "$work/other.o"
check 'clang at -O2' clang -std=c99 "${strict[@]}" "$work/implementation.c" -o "$work/other.o"

check 'building the timer' make build/tests/first_gemm WERROR=1
export POCL_KERNEL_CACHE=0 POCL_CACHE_DIR=$work/pocl CLM_DEVICE='Portable Computing Language'
at_most 3 'seconds to a first sgemm, cold' "$(best_of_three build/tests/first_gemm)"
export CLM_CACHE_DIR=$work/cache
check 'filling the disk cache' build/tests/first_gemm
at_most 0.3 'seconds to a first sgemm, from the disk cache' "$(best_of_three build/tests/first_gemm)"
finish
