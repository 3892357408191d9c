#!/bin/sh
# Usage: setup.sh [--build-only] [PACKAGE...]
# Installs the Debian or Ubuntu packages that build and test packgen, and any others named.
# --build-only leaves out those of the tests.
set -eu

build="build-essential pkg-config libyaml-dev libzip-dev libgif-dev libstb-dev libdeflate-dev libwebp-dev
    libjansson-dev libxxhash-dev libmd-dev libmicrohttpd-dev libutf8proc-dev libfreetype-dev"
tests="libcmocka-dev libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri libvulkan-dev
    mesa-vulkan-drivers glslc git tzdata locales
    python3-pytest python3-pytest-xdist python3-pil python3-yaml python3-markdown-it groff-base gettext fonts-dejavu-core fonts-cantarell"

if [ "${1:-}" = --build-only ]; then
    tests=""
    shift
fi

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# A parallel make may run this several times at once, and apt refuses that.
exec 9<"$0"
flock 9

is_installed() {
    dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null | grep -q 'ok installed'
}

missing=""
for package in $build "$@"; do
    is_installed "$package" || missing="$missing $package"
done
for_tests=""
for package in $tests; do
    is_installed "$package" || for_tests="$for_tests $package"
done
[ -z "$missing$for_tests" ] || as_root apt-get update -qq

# apt installs nothing if it lacks one package of a list, as Ubuntu 22.04 lacks glslc.
for package in $for_tests; do
    if LC_ALL=C apt-cache policy "$package" | grep -q 'Candidate: [0-9]'; then
        missing="$missing $package"
    else
        echo "This system has no package $package. packgen builds without it, but the tests that need it will fail." >&2
    fi
done

if [ -n "$missing" ]; then
    # shellcheck disable=SC2086 # The list is split on purpose.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing 9<&-
fi
