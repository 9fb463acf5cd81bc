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

# Included first, it leaves the rest of the file OpenCL's calls of every version, and the choice of a target.
before_other_opencl_code() {
    cat >user.c <<'END'
#include "clmagma_lite.h"
#ifdef __cplusplus
#define CL_HPP_TARGET_OPENCL_VERSION 300
#if __has_include(<CL/opencl.hpp>)
#include <CL/opencl.hpp>
#endif
#else
#define CL_TARGET_OPENCL_VERSION 120
#endif
int works(cl_context context) {
    return clCreateCommandQueue(context, NULL, 0, NULL) && clSVMAlloc(context, 0, 1, 0);
}
END
    [ "$(uname -s)" = Darwin ] || compile -fsyntax-only user.c
}

# <tgmath.h> makes macros of short names, and C++20 deprecates arithmetic between enums. A target of 1.2 also
# shows that the library needs no more.
in_other_dialects() {
    case $compiler in
    *++) set -- -std=c++20 ;;
    *) set -- -include tgmath.h ;;
    esac
    compile -fsyntax-only -DCL_TARGET_OPENCL_VERSION=120 "$@" implementation.c &&
        compile -fsyntax-only -DCLMAGMA_LITE_NO_STDIO "$@" implementation.c
}

keeps_to_itself() {
    sh check-manners.sh clmagma_lite.h implementation.o
}

# Clang can read MSVC's pragmas, and these declarations stand in for those of its C library.
as_msvc() {
    cat >deprecated.h <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
__attribute__((deprecated)) __typeof__(getenv) getenv;
__attribute__((deprecated)) __typeof__(fopen) fopen;
__attribute__((deprecated)) __typeof__(strerror) strerror;
END
    compile -fsyntax-only -fms-extensions -D_MSC_VER=1930 -include deprecated.h implementation.c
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
    for scenario in two_units exports_only_its_own_names keeps_to_itself static_mode \
        before_other_opencl_code in_other_dialects; do
        check "$compiler: $scenario" $scenario
    done
    [ $compiler != clang ] || check "clang: as_msvc" as_msvc
done
finish
