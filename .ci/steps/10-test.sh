#!/bin/sh
# The README's two commands. With clang and g++ there, the drop-in test skips nothing.
set -eu
.ci/install make clang g++
make test WERROR=1 SHARED="$SHARED"
make run WERROR=1
