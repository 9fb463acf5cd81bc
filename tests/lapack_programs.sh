#!/bin/sh
# Runs the GE, PO, DS and ZC paths of LAPACK's own linear-equation tests with the adapter preloaded.
# Usage: lapack_programs.sh ADAPTER PROGRAM_FOLDER OUTPUT_FOLDER
# The programs exit 0 whatever happens, and would pass on the system's LAPACK if the preload failed. So this demands
# every line of success, and a count of calls from the adapter for each routine.
set -u
adapter=$(realpath "$1") programs=$2 out=$3
mkdir -p "$out"

# The stock input, with one size past the first block of every kernel. Our routines do not ask for a block size.
write_input() {
    cat <<END
Linear equations, GE and PO
8
0 1 2 3 5 10 50 70
8
0 1 2 3 5 10 50 70
3
1 2 15
1
1
1
1
50
30.0
T
T
T
$1GE 11
$1PO 9
END
}

run() {
    write_input "$2" | CLM_LAPACK_COUNTS=1 LD_PRELOAD=$adapter OPENBLAS_NUM_THREADS=1 "$programs/xlintst$1" >"$out/$2.out" 2>"$out/$2.err"
}

# These allow the residual no slack at all, so they take it with the reference BLAS, whose rounding is the same on any CPU.
run_refined() {
    LD_LIBRARY_PATH=$programs/../blas:$programs CLM_LAPACK_COUNTS=1 LD_PRELOAD=$adapter "$programs/xlintst$1" \
        <"$programs/$1test.in" >"$out/$2.out" 2>"$out/$2.err"
}

passed=0 failed=0
expect() {
    if grep -aE "$2" "$out/$1"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $out/$1 has no line like '$2'"
    fi
}

(run s S; run z Z; run_refined zc ZC) &
run d D
run c C
run_refined ds DS
wait

for p in S D C Z; do
    for subject in "${p}GE routines" "${p}GE drivers" "${p}PO routines" "${p}PO drivers"; do
        expect $p.out "$subject +passed the tests of the error exits"
        expect $p.out "All tests for $subject +passed the threshold \( *[0-9]{4,} tests run"
    done
    for routine in GETRF GETRS GESV POTRF POTRS POSV; do
        expect $p.err "^clm_lapack: $p$routine ran [0-9]{2,} times"
    done
done
for p in DS ZC; do
    for routine in ${p}GESV ${p}POSV; do
        expect $p.out "$routine drivers +passed the tests of the error exits"
        expect $p.out "All tests for $routine routines +passed the threshold \( *[0-9]{3,} tests run"
        expect $p.err "^clm_lapack: $routine ran [0-9]{3,} times"
    done
done
for p in S D C Z DS ZC; do
    if grep -aiE -m 20 'fail|\*\*\*' "$out/$p.out"; then failed=$((failed + 1)); fi
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
