#!/bin/sh
# Usage: licences.sh SOURCES PACKAGE...
# Prints the copyright and licence of each package: a source package under SOURCES, or an installed one.
set -eu

sources=$1
shift
echo "This build of packgen holds code from the packages below. \`apt-get source NAME\` on Debian gives the source"
echo "of each, and packgen's own source builds it again with any other version of them."
echo "This software is based in part on the work of the FreeType Team (https://freetype.org)."
for package in "$@"; do
    if [ -d "$sources/$package" ]; then
        version=$(dpkg-parsechangelog -l "$sources/$package/debian/changelog" -S Version)
        texts=$(find "$sources/$package" -maxdepth 1 \( -iname 'licen[sc]e*' -o -name COPYING -o -name PATENTS \) | sort)
        # FreeType offers two licences. packgen takes this one, which asks for the credit above.
        if [ "$package" = freetype ]; then texts="$texts $sources/freetype/docs/FTL.TXT"; fi
    else
        version=$(dpkg-query -W -f '${Version}' "$package")
        texts=/usr/share/doc/$package/copyright
        # Debian's notices point to its one copy of each common licence.
        if grep -q common-licenses/Apache-2.0 "$texts"; then texts="$texts /usr/share/common-licenses/Apache-2.0"; fi
    fi
    printf '\n\n======== %s %s ========\n\n' "$package" "$version"
    # shellcheck disable=SC2086 # The list is split on purpose.
    cat ${texts:?"$package has no licence file"}
done
