#!/bin/sh
# Solves public systems with the example program, and compares its iterations with those of SciPy and PyAMG.
# Usage: solver_targets.sh MTX_SOLVE SHARED
. tests/support/harness.sh
program=$1 matrices=$2/matrices targets=$2/solver_targets.tsv

awk 'BEGIN {
    print "%%MatrixMarket matrix coordinate real symmetric\n4096 4096 12160"
    for (i = 1; i <= 4096; i++) {
        print i, i, 4
        if (i % 64 != 1) print i, i - 1, -1
        if (i > 64) print i, i - 64, -1
    }
}' >"$work/poisson64.mtx"

# Usage: within FACTOR SYSTEM METHOD PRECONDITIONER, with the table's names.
within() {
    file=$matrices/${2%+*}.mtx
    [ -f "$file" ] || file=$work/$2.mtx
    wanted=$(awk -v row="$2 $3 $4" '$1 " " $2 " " $3 == row { print $4 }' "$targets")
    # shellcheck disable=SC2046
    found=$("$program" --method "${3%30}" --precond "$(echo "$4" | sed 's/bjacobi8/block-jacobi/; s/-s.*//')" \
        $(case $2 in *+matching) echo --permute-rows ;; esac) "$file" | sed -n 's/^converged: iterations=\([0-9]*\).*/\1/p')
    at_most "$(awk "BEGIN { print int($1 * $wanted) }")" "$2 by $3 with $4" "$found"
}

for system in 'nos5 cg' '1138_bus cg' 'poisson64 cg' 'young1c bicgstab'; do
    # shellcheck disable=SC2086
    within 1.3 $system none
done
while read -r system method incomplete; do
    within 1.3 "$system" "$method" jacobi
    within 1.3 "$system" "$method" bjacobi8
    within 2 "$system" "$method" "$incomplete"
    within 2 "$system" "$method" amg-sa
done <<END
nos5 cg ic0
1138_bus cg ic0
bcsstk13 cg ic0-shifted
poisson64 cg ic0
young1c bicgstab ilu0
young1c gmres30 ilu0
adder_dcop_05+matching gmres30 ilu0
END

solves() {
    "$program" --output "$work/x.mtx" "$@" | tee "$work/log" | tail -n 1 | grep -E '^(converged|least squares):' &&
        [ -s "$work/x.mtx" ] && rm "$work/x.mtx"
}

for system in nos5 1138_bus bcsstk13 young1c adder_dcop_05; do
    check "$system, without being told how" solves "$matrices/$system.mtx"
done
check 'bayer10 fails clearly' fails_with 'not solved' "$program" --max-iterations 200 "$matrices/bayer10.mtx"
check 'well1033' solves "$matrices/well1033.mtx" "$matrices/well1033_b.mtx"
check "well1033's residual" grep 'residual_norm=0.752157869' "$work/log"
at_most 236 'well1033 by lsmr' "$(sed -n 's/.*iterations=\([0-9]*\).*/\1/p' "$work/log")"
finish
