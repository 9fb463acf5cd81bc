#!/bin/sh
# Compiles the code in the README and the docs, and runs what is a whole program.
set -eu
.ci/install g++ python3 libviennacl-dev libclblast-dev
python3 tools/check_docs.py
