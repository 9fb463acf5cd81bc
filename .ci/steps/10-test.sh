#!/bin/sh
# The README's command, which also installs the compiler, OpenCL's headers and a driver for the later steps.
set -eu
.ci/install make
make -j"$(nproc)" test WERROR=1 SHARED="$SHARED"
