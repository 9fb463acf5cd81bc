#!/bin/sh
# Usage: check-api.sh PROMISED.txt CURRENT.txt LIBRARY.o
set -eu
status=0

# Usage: refuse HEADING LINES
refuse() {
    [ -n "$2" ] || return 0
    printf '%s\n%s\n' "$1" "$(echo "$2" | sed 's/^/    /')" >&2
    status=1
}

defined=$(nm -g "$3" | awk 'NF == 3 { sub(/^_/, "", $3); print $3 }')
refuse "Changed or gone, which breaks users' programs:" "$(LC_ALL=C comm -23 "$1" "$2")"
refuse "Not yet in $1. If they are meant to stay for good, run 'make api':" "$(LC_ALL=C comm -13 "$1" "$2")"
refuse "Declared but not defined:" \
    "$(sed -n 's/^function [^(]*\(clm_[a-z0-9_]*\)(.*/\1/p' "$2" | grep -vxF "$defined")"
[ $status -ne 0 ] || echo "all $(wc -l <"$1") entries of the public API are unchanged"
exit $status
