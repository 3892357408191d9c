#!/bin/sh
# Usage: version.sh VERSION SOURCE...
# Prints the C source of the strings that src/base/util/version.h declares.
set -eu

version=$1
shift
echo '#include "base/util/version.h"'
echo "const char packgen_version[] = \"$version\";"
echo "const char packgen_build_id[] = \"$version $(cat "$@" | cksum)\";"
