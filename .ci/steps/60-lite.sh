#!/bin/bash
# What the header costs its user: compile time, code size, and the wait for a first result.
. tests/support/harness.sh
.ci/install clang g++ git || exit 1
strict=(-O2 -Wall -Wextra -pedantic -Werror -DCLMAGMA_LITE_IMPLEMENTATION -I. -c)
echo '#include "clmagma_lite.h"' >"$work/implementation.c"

# The least of three runs of a command that prints a number: other work on the machine only adds time.
best_of_three() {
    for _ in 1 2 3; do "$@"; done | sort -g | head -n 1
}

compile_seconds() {
    local TIMEFORMAT='%U %S'
    { time gcc -std=c99 "$@" "${strict[@]}" "$work/implementation.c" -o "$work/gcc.o"; } 2>&1 | awk '{ print $1 + $2 }'
}

least() {
    sort -g "$work/$1.seconds" | head -n 1
}

times_the_release() {
    awk "BEGIN { printf \"%.2f\", $(least "$1") / $(least release) }"
}

# Machines differ, so the limits are relative to release 0.1. Their load changes, so the builds take turns.
mkdir "$work/release"
git show e1fd6d5:clmagma_lite.h >"$work/release/clmagma_lite.h" || rm -r "$work/release"
for _ in {1..10}; do
    compile_seconds -I"$work/release" >>"$work/release.seconds"
    compile_seconds -DCLMAGMA_LITE_ONLY_GEMM >>"$work/gemm.seconds"
    compile_seconds >>"$work/everything.seconds"
done
at_most 950 'KiB of object file' "$(kib_of "$work/gcc.o")"
if [ -d "$work/release" ]; then
    echo "seconds to compile at -O2: $(least everything), and $(least gemm) for gemm alone"
    at_most 1.7 "times release 0.1's compile time" "$(times_the_release everything)"
    at_most 0.5 "times release 0.1's compile time, for gemm alone" "$(times_the_release gemm)"
else
    at_most 8 'seconds to compile at -O2, since this clone lacks release 0.1' "$(least everything)"
fi

readme_program_runs() {
    sed -n '/^```c$/,/^```$/{/```/!p}' README.md | gcc -O2 -s -DCLMAGMA_LITE_STATIC "$@" -I. -x c - -o "$work/readme" -lOpenCL &&
        [ "$("$work/readme")" = '7 10 15 22' ]
}

check "the README's program" readme_program_runs
at_most 250 "KiB for the README's program, static and stripped" "$(kib_of "$work/readme")"
check "the README's program with gemm's portable kernels alone" \
    readme_program_runs -DCLMAGMA_LITE_ONLY_GEMM -DCLMAGMA_LITE_NO_NVIDIA -DCLMAGMA_LITE_NO_CPU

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
