#!/bin/sh
# Runs a test program under Oclgrind, and fails if that reports anything: it exits 0 after errors itself.
# Usage: oclgrind.sh [OPTION...] PROGRAM
set -u
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each new context truncates a log that is a file, so the log is a pipe.
{
    {
        oclgrind --data-races --check-api --num-threads 1 --log /dev/fd/3 "$@" 3>&1 >&4 2>"$work/errors"
        echo $? >"$work/status"
    } | cat >"$work/log"
} 4>&1

# API errors go to standard error. Tests provoke these few on purpose.
awk '/^\tFunction:/ { name = $2 } /^\tError:/ { print "API error in", name ":", $2 }' "$work/errors" | sort -u |
    grep -v -e 'clBuildProgram: CL_BUILD_PROGRAM_FAILURE' -e 'clCreateBuffer: CL_MEM_OBJECT_ALLOCATION_FAILURE' >>"$work/log"

read -r status <"$work/status"
[ "$status" -eq 0 ] || tail -n 10 "$work/errors"
if [ -s "$work/log" ]; then
    head -n 25 "$work/log"
    exit 1
fi
exit "$status"
