#!/bin/sh
# LAPACK's own linear-equation tests on our factorisations, and the examples of a solve and a fit.
set -eu
.ci/install liblapack-test
make -s WERROR=1 build/libclm_lapack.so solve fit
programs=$(dirname "$(dpkg -L liblapack-test | grep '/xlintstd$')")
sh tests/lapack_programs.sh build/libclm_lapack.so "$programs" build/ci/lapack
