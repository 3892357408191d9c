#!/bin/sh
# Usage: fetch.sh FOLDER PACKAGE...
# Unpacks each of Debian's source packages, with Debian's patches, as FOLDER/PACKAGE. apt checks their
# signatures, and works on a copy of the system's list of archives, so that the system stays as it is.
set -eu

mkdir -p "$1"
cd "$1"
shift
rm -rf apt
mkdir -p apt/parts apt/lists/partial apt/cache/archives/partial

# Only the distribution's own archives, as those of others often have no sources.
for list in /etc/apt/sources.list /etc/apt/sources.list.d/debian.list; do
    [ ! -f "$list" ] || sed -n 's/^deb /deb-src /p' "$list" >>apt/parts/debian.list
done
list=/etc/apt/sources.list.d/debian.sources
[ ! -f $list ] || sed 's/^Types:.*/Types: deb-src/' $list >apt/parts/debian.sources

cat >apt/apt.conf <<END
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$PWD/apt/parts";
Dir::State::Lists "$PWD/apt/lists";
Dir::Cache "$PWD/apt/cache";
END
export APT_CONFIG="$PWD/apt/apt.conf"

fail() {
    cat apt/log >&2
    echo "fetch.sh: $1; this needs Debian 12 and a way to its archives" >&2
    exit 1
}

# A mirror may list an update whose source it does not hold. The version before it is then taken.
download() {
    for version in $(apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
        (cd apt && apt-get source -qq --download-only --only-source "$1=$version") >apt/log 2>&1 && return
        echo "fetch.sh: warning: the mirror lacks the source of $1 $version" >&2
    done
    fail "cannot download the source of $1"
}

apt-get update -qq >apt/log 2>&1 || fail "cannot list Debian's source packages"
for package in "$@"; do
    download "$package"
    dpkg-source --no-copy -x "apt/${package}_${version#*:}.dsc" apt/unpacked >apt/log 2>&1 ||
        fail "cannot unpack $package"
    # make takes a folder that is there for a whole one.
    rm -rf "$package"
    mv apt/unpacked "$package"
done
rm -rf apt
