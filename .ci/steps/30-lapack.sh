#!/bin/sh
# LAPACK's own linear-equation tests on our factorisations, and the solver's example.
set -eu
.ci/install liblapack-test
make -s WERROR=1 build/libclm_lapack.so solve
programs=$(dirname "$(dpkg -L liblapack-test | grep '/xlintstd$')")
sh tests/lapack_programs.sh build/libclm_lapack.so "$programs" build/ci/lapack
