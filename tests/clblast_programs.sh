#!/bin/sh
# Runs CLBlast's own test programs with our library preloaded. They need private functions of the real one.
# Usage: clblast_programs.sh LIBRARY 'ROUTINE...' [OPTION]...    The routines may be a pattern, such as '*'.
. tests/support/harness.sh
library=$(realpath "$1") routines=$2
shift 2
# Ours has the same soname, so the real one is loaded only if its path is given.
real=$(cc -print-file-name=libclblast.so.1)

# The programs skip half on a device without cl_khr_fp16, which our library does not need.
echo 'char _ZN7clblast18PrecisionSupportedItEEbRKNS_6DeviceE(void) { return 1; }' |
    cc -shared -fPIC -x c - -o "$work/half.so" || exit 1

# A refused call counts there as skipped, so this demands passes, and calls that reached us.
passes() {
    # For half, amax's reference stores 16 bits of a 32-bit index, and takes the other 16 for an overflow.
    case $1 in *_xamax) half= ;; *) half=$work/half.so ;; esac
    CLM_CLBLAST_REPORT=1 LD_PRELOAD="$library $half $real" "$@" >"$work/output" 2>&1
    status=$?
    tail -n 20 "$work/output"
    sed 's/\x1b\[[0-9;]*m//g' "$work/output" | awk -v name="${1##*_}" '
        /test\(s\) passed/ { passed += $1 } /test\(s\) skipped/ { skipped += $1 } /test\(s\) failed/ { failed += $1 }
        /^clm clblast:/ { calls = $3 }
        END { print name, calls, passed, skipped, failed; exit !(passed > 0 && calls >= passed && !failed) }' \
        >>"$work/counts" && [ "$status" -eq 0 ]
}

set -f
for routine in $routines; do
    set +f
    # shellcheck disable=SC2231
    for program in /usr/bin/clblast_test_x$routine; do
        check "$program" passes "$program" "$@"
    done
done
awk '$4 + $5 { print $1 ": " $4 " skipped and " $5 " failed" } { calls += $2; cases += $3 }
    END { print NR " programs made " calls " calls of our library, and passed " cases " cases" }' "$work/counts"
finish
