#!/bin/sh
# Makes sure that there is a C compiler, OpenCL's headers and loader, and a driver with a device.
# On Debian and Ubuntu it installs what is missing; elsewhere it names the packages. NO_INSTALL=1 only shows.
set -eu
tools=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Succeeds if the C program on standard input builds. The arguments are its libraries.
builds() {
    cat >"$work/probe.c"
    # shellcheck disable=SC2086
    ${CC:-cc} ${CPPFLAGS:-} "$work/probe.c" -o "$work/probe" ${LDFLAGS:-} "$@" >"$work/errors" 2>&1
}

has_compiler() {
    printf '#include <stdio.h>\nint main(void) { return 0; }\n' | builds
}

# Leaves a program that succeeds if some driver offers a device.
has_opencl() {
    # shellcheck disable=SC2086
    builds ${OPENCL_LIBS:--lOpenCL} <<'END'
#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif
int main(void) {
    cl_platform_id platforms[32];
    cl_uint count = 0, devices = 0, i;
    clGetPlatformIDs(32, platforms, &count);
    for (i = 0; i < count && i < 32 && !devices; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 0, NULL, &devices);
    return !devices;
}
END
}

has_device() {
    "$work/probe" >"$work/errors" 2>&1
}

# A guess for when the probe cannot be built yet, so that one command installs everything.
lists_a_driver() {
    vendors=${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}
    [ -n "${OCL_ICD_FILENAMES:-}" ] || [ -f "$vendors" ] || ls "$vendors"/*.icd >/dev/null 2>&1
}

name_packages() {
    cat >&2 <<END
Missing: $1. Install that, and try again:
    Debian, Ubuntu   gcc libc6-dev opencl-c-headers ocl-icd-opencl-dev pocl-opencl-icd
    Fedora           gcc opencl-headers ocl-icd-devel pocl
    Arch             gcc opencl-headers ocl-icd pocl
    openSUSE         gcc opencl-headers ocl-icd-devel pocl
    macOS            xcode-select --install
PoCL runs on the CPU. With your GPU vendor's OpenCL driver installed you do not need it.
END
    exit 1
}

# Usage: install WHAT PACKAGE...
install() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || name_packages "$1"
    shift
    sh "$tools/apt-install.sh" "$@"
}

if ! has_opencl; then
    what="OpenCL's headers and loader"
    set -- opencl-c-headers ocl-icd-opencl-dev
    if ! has_compiler; then
        what="a C compiler, $what"
        set -- gcc libc6-dev "$@"
    fi
    if ! lists_a_driver; then
        what="$what, and an OpenCL driver"
        set -- "$@" pocl-opencl-icd
    fi
    install "$what" "$@"
    if ! has_opencl; then
        echo "The packages are there, but '${CC:-cc}' cannot build an OpenCL program:" >&2
        cat "$work/errors" >&2
        exit 1
    fi
fi

has_device && exit 0
install "an OpenCL driver" pocl-opencl-icd
if ! has_device; then
    echo "PoCL is installed, but the loader finds no device. It reads the .icd files in" \
        "${OCL_ICD_VENDORS:+\$OCL_ICD_VENDORS, which is }${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}." >&2
    exit 1
fi
