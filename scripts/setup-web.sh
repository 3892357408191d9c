#!/bin/sh
# Installs what the browser tests need, where the system offers it: Chromium, Node, npm and the npm packages.
# packgen itself needs none of them, so their absence is no failure here.
set -eu
cd "$(dirname "$0")/.."

have() {
    command -v "$1" >/dev/null
}

# Ubuntu has only a snap. Debian is known to have the package before any `apt-get update`.
apt_has_chromium() {
    grep -qx 'ID=debian' /etc/os-release ||
        LC_ALL=C apt-cache policy chromium-headless-shell | grep -q 'Candidate: [0-9]'
}

scripts/setup.sh

if tests/web/find-chromium.sh >/dev/null; then
    set --
elif apt_has_chromium; then
    set -- chromium-headless-shell
else
    echo "There is no Chromium here or in apt, so the browser tests will be skipped. CHROMIUM can name one."
    exit 0
fi
have node || set -- "$@" nodejs
have npm || set -- "$@" npm
scripts/setup.sh "$@"

# npm ci takes a while, and starts by emptying node_modules, even where that is a link to another checkout's.
installed=$(find src/web/node_modules/.package-lock.json -newer src/web/package-lock.json 2>/dev/null) || true
[ -z "$installed" ] || exit 0
[ ! -L src/web/node_modules ] || rm src/web/node_modules
npm ci --prefix src/web --no-audit --no-fund --ignore-scripts || echo "npm ci failed, so the browser tests will be skipped."
