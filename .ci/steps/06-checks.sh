#!/bin/sh
# Proof that the project's own checks can fail: each script plants faults, and expects them to be caught.
set -eu
.ci/install make python3
make -s setup build/clmagma_lite.o WERROR=1
LOGS=build/ci/checks sh tests/run.sh tests/checks/*.sh
