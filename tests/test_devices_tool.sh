#!/bin/sh
# build/devices on the real driver, and on folders of .icd files made here.
set -u
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
devices=${BUILD:-build}/devices
passed=0 failed=0

# expect STATUS TEXT COMMAND...
expect() {
    wanted=$1 text=$2
    shift 2
    "$@" >"$work/output" 2>&1
    if [ $? -eq "$wanted" ] && grep -q -- "$text" "$work/output"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED $*: wanted status $wanted and '$text', got:"
        cat "$work/output"
    fi
}

# The tool with only this test's .icd files and libraries.
isolated() {
    env -u OCL_ICD_FILENAMES OCL_ICD_VENDORS="$work/vendors" LD_LIBRARY_PATH="$work:${LD_LIBRARY_PATH:-}" "$devices"
}

expect 0 'check: *passed' "$devices"
expect 0 'kernels: portable' env CLM_KERNELS=portable "$devices"
expect 1 'no usable device matches "no such card"' "$devices" 'no such card'
expect 2 'Usage' "$devices" --help

expect 1 'no such folder' isolated
mkdir "$work/vendors"
expect 1 'has no .icd file' isolated
echo libgone.so >"$work/vendors/gone.icd"
expect 1 'gone.icd names "libgone.so", which does not load' isolated

# A stand-in for NVIDIA's driver, which loads and offers nothing.
echo 'int stand_in;' | ${CC:-cc} -shared -fPIC -x c - -o "$work/libnvidia-opencl.so.1"
expect 1 "NVIDIA's driver is installed but has no ICD file" isolated
echo libnvidia-opencl.so.1 >"$work/vendors/nvidia.icd"
expect 1 'has an ICD file but offers no device' isolated

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
