#!/bin/sh
# Usage: embed.sh bytes FILE
#        embed.sh table FILE...
# Prints the C source of one file's bytes, or of the table that src/base/util/embedded.h declares. Each file is
# compiled by itself, so that a change to one compiles only that file and the table.
set -eu

# An awk function that gives the C name of a file's bytes.
symbol='function symbol(path) { gsub(/[^A-Za-z0-9]/, "_", path); return "embedded_" path }'

job=$1
shift
if [ "$job" = bytes ]; then
    od -An -v -tu1 "$1" | awk -v path="$1" -v OFS=, "$symbol"'
        BEGIN { print "const unsigned char " symbol(path) "[] = {" }
        { $1 = $1; print $0 "," }
        END { print "0};" }'
else
    wc -c "$@" | awk -v count=$# "$symbol"'
        BEGIN { print "#include \"base/util/embedded.h\"" }
        NR <= count {
            print "extern const uint8_t " symbol($2) "[];"
            rows = rows "{\"" $2 "\", {" symbol($2) ", " $1 "}},\n"
        }
        END { print "const struct embedded_file embedded_files[] = {\n" rows "{0}};" }'
fi
