#!/bin/sh
# LAPACK's own tests on our routines, and the examples of a solve, a fit and principal components.
set -eu
.ci/install liblapack-test
make -s WERROR=1 build/libclm_lapack.so solve fit pca
programs=$(dirname "$(dpkg -L liblapack-test | grep '/xlintstd$')")
sh tests/lapack_programs.sh build/libclm_lapack.so "$programs" build/ci/lapack
