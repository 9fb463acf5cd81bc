#!/bin/sh
# The header alone in an empty folder, in each way that a user may build it. OPTIMISE adds to the flags.
. tests/support/harness.sh
cp clmagma_lite.h tests/drop_in/program.c tools/check-manners.sh "$work"
cd "$work" || exit 1
libraries=${OPENCL_LIBS:--lOpenCL}

# The declarations first, as when another header has already included them.
cat >implementation.c <<'END'
#include "clmagma_lite.h"
#define CLMAGMA_LITE_IMPLEMENTATION
#include "clmagma_lite.h"
#include "clmagma_lite.h"
END

# shellcheck disable=SC2086
compile() {
    $compiler $language -Wall -Wextra -pedantic -Werror ${OPTIMISE:-} ${CPPFLAGS:-} -c "$@"
}

# shellcheck disable=SC2086
runs() {
    $compiler "$@" -o program ${LDFLAGS:-} $libraries && ./program
}

exported() {
    nm -g "$1" | awk 'NF == 3 { sub(/^_/, "", $3); print $3 }'
}

two_units() {
    compile implementation.c && compile program.c && runs program.o implementation.o
}

exports_only_its_own_names() {
    exported implementation.o >names && grep -qx clm_sgemm names && ! grep -v '^clm_' names
}

# Also takes the two other settings that change what is compiled. Linking beside the exported copy shows
# that nothing clashes.
static_mode() {
    compile -DCLMAGMA_LITE_IMPLEMENTATION -DCLMAGMA_LITE_STATIC -DCLMAGMA_LITE_NO_STDIO \
        -DCL_TARGET_OPENCL_VERSION=300 program.c &&
        [ "$(exported program.o)" = main ] && runs program.o implementation.o
}

keeps_to_itself() {
    sh check-manners.sh clmagma_lite.h implementation.o
}

for compiler in gcc clang g++ clang++; do
    case $compiler in
    *++) language='-x c++ -std=c++11' ;;
    *) language=-std=c99 ;;
    esac
    if ! command -v $compiler >/dev/null; then
        skip "$compiler is not installed"
        continue
    fi
    rm -f ./*.o
    for scenario in two_units exports_only_its_own_names keeps_to_itself static_mode; do
        check "$compiler: $scenario" $scenario
    done
done
finish
