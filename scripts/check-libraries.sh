#!/bin/sh
# Usage: check-libraries.sh PKG_CONFIG NAME=LEAST_VERSION...
# Names every library that is missing or too old, before the compiler trips over the first.
set -eu

pkg_config=$1
shift
status=0
for wanted in "$@"; do
    name=${wanted%=*} least=${wanted#*=}
    if ! $pkg_config --atleast-version="$least" "$name" 2>/dev/null; then
        echo "packgen needs $name $least or later, and found $($pkg_config --modversion "$name" 2>/dev/null || echo none)" >&2
        status=1
    fi
done
[ $status = 0 ] || echo "On Debian or Ubuntu, \`make setup\` installs the libraries; see docs/dev/building.md." >&2
exit $status
