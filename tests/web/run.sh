#!/bin/sh
# Runs the browser tests on $PACKGEN. With PACKGEN_PAGE, the studio under test is that one file.
# Without their tools it skips them, except in CI, where it fails.
set -eu
cd "$(dirname "$0")/../.."

lacking() {
    if [ "${CI:-}" = true ]; then
        echo "The browser tests need $1." >&2
        exit 1
    fi
    echo "Skipping the browser tests, which need $1."
    exit 0
}

CHROMIUM=$(tests/web/find-chromium.sh) || lacking "Chromium, on PATH or in CHROMIUM"
export CHROMIUM
node -e 'process.exit(parseInt(process.versions.node) >= 18 ? 0 : 1)' 2>/dev/null || lacking "Node 18 or later"
[ -d src/web/node_modules/playwright-core ] || lacking "the npm packages that \`make setup\` installs"

set --
for file in tests/web/*.test.js; do
    case "$file ${PACKGEN_PAGE:-}" in */preview.test.js\ ?* | */one_file*".test.js ") continue ;; esac
    set -- "$@" "$file"
done
exec node --test --test-reporter=spec "$@"
