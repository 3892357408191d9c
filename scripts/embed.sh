#!/bin/sh
# Usage: embed.sh FILE...
# Prints the C source of the table that src/base/util/embedded.h declares.
set -eu

echo '#include "base/util/embedded.h"'
number=0
for file in "$@"; do
    echo "static const uint8_t file_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    number=$((number + 1))
done

echo 'const struct embedded_file embedded_files[] = {'
number=0
for file in "$@"; do
    echo "{\"$file\", {file_$number, sizeof file_$number - 1}},"
    number=$((number + 1))
done
echo '{0}};'
