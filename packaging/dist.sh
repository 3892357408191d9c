#!/bin/sh
# Usage: dist.sh VERSION FOLDER
# Writes FOLDER/packgen-VERSION.tar.gz from the files that git tracks, as they are now.
set -eu

if [ ! -e .git ]; then
    echo "dist.sh: this is not a git clone, so the source files are not known; run it in one" >&2
    exit 1
fi

name=packgen-$1
archive=$2/$name.tar
mkdir -p "$2"
trap 'rm -f "$archive" "$archive.list"' EXIT
git ls-files -z >"$archive.list"
time=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}

# Owners, times and modes are fixed, so that one commit always gives the same bytes.
tar --create --file "$archive" --format=gnu --owner=0 --group=0 --numeric-owner --mtime="@$time" \
    --mode=u+w,go-w,a+rX --transform="s,^,$name/,S" --null --files-from "$archive.list"
gzip -9nf "$archive"
echo "$archive.gz"
