#!/bin/sh
# Usage: setup.sh [--build-only] [PACKAGE...]
# Installs the Debian or Ubuntu packages that build and test packgen, and any others named.
# --build-only leaves out those of the tests.
set -eu

build="build-essential pkg-config libyaml-dev libzip-dev libgif-dev libstb-dev libdeflate-dev libwebp-dev
    libjansson-dev libxxhash-dev libmd-dev libmicrohttpd-dev libutf8proc-dev"
tests="libcmocka-dev libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri libvulkan-dev
    mesa-vulkan-drivers glslc git tzdata locales
    python3-pytest python3-pytest-xdist python3-pil python3-yaml groff-base gettext"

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

missing=""
for package in $build $tests "$@"; do
    if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed'; then
        missing="$missing $package"
    fi
done

if [ -n "$missing" ]; then
    as_root apt-get update -qq
    # shellcheck disable=SC2086 # The list is split on purpose.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing 9<&-
fi
