#!/bin/sh
# Usage: run.sh FOLDER TARGET SECONDS
# Runs one fuzzer that was built in FOLDER. Prints its figures, or the end of its log if it finds a fault.
set -eu

folder=$1
target=$2
log=$folder/$target.log
mkdir -p "$folder/corpus/$target" "$folder/findings"

if ! FUZZ_PROJECT=$folder/seeds/project UBSAN_OPTIONS=print_stacktrace=1 "$folder/${target}_fuzzer" \
    -max_total_time="$3" -timeout=20 -print_funcs=0 -max_len=16384 -artifact_prefix="$folder/findings/$target-" \
    "$folder/corpus/$target" "$folder/seeds/$target" >"$log" 2>&1; then
    grep -v '^#[0-9]' "$log" | tail -n 80 | cut -c -200 >&2
    exit 1
fi
awk -v target="$target" '$2 == "DONE" { edges = $4 }
    $1 == "Done" { print target ": " $2 " runs in " $5 " s, " edges " edges, no fault" }' "$log"
