#!/bin/sh
# Usage: downloads.sh BUILD
# Fills BUILD/downloads with the files of a release. Each program goes with the manual and its libraries' licences;
# the page holds its own.
set -eu

"${PYTHON:-/usr/bin/python3}" -B "$(dirname "$0")/make_manual.py" "$1/manual.html"
cd "$1"
rm -rf downloads
mkdir downloads
cp packgen.html downloads
(cd windows && python3 -m zipfile --create ../downloads/packgen-windows.zip packgen.exe licences.txt ../manual.html)
tar --create --gzip --owner=0 --group=0 --file downloads/packgen-linux.tar.gz manual.html \
    --directory static packgen licences.txt
cd downloads
sha256sum packgen* >SHA256SUMS
