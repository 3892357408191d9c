#!/bin/sh
# Usage: deb.sh VERSION STAGE FOLDER
# Packs what is installed under STAGE/debian/packgen into a .deb in FOLDER.
set -eu
umask 022

version=$1
stage=$2
root=$stage/debian/packgen

strip --remove-section=.comment "$root/usr/bin/packgen"
gzip -9n "$root/usr/share/man/man1/packgen.1"
size=$(du -sk --apparent-size "$root" | cut -f1)
mkdir "$root/DEBIAN"
(cd "$root" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum >DEBIAN/md5sums)

# dpkg-shlibdeps works only in what looks like a source package.
printf 'Source: packgen\n\nPackage: packgen\nArchitecture: any\n' >"$stage/debian/control"
depends=$(cd "$stage" && dpkg-shlibdeps -O debian/packgen/usr/bin/packgen)

# By Debian's custom, DEBEMAIL may hold the name too.
case ${DEBEMAIL:-} in
*\<*\>) maintainer=${DEBFULLNAME:+$DEBFULLNAME <${DEBEMAIL#*<}} && maintainer=${maintainer:-$DEBEMAIL} ;;
*) maintainer="${DEBFULLNAME:-Local build} <${DEBEMAIL:-root@localhost}>" ;;
esac

{
    cat "$(dirname "$0")/control"
    printf '%s: %s\n' Version "$version" Architecture "$(dpkg --print-architecture)" Maintainer "$maintainer" \
        Installed-Size "$size" Depends "${depends#shlibs:Depends=}"
} >"$root/DEBIAN/control"

chmod -R u+w,go-w,a+rX,g-s "$root"
dpkg-deb --root-owner-group --build "$root" "$3"
