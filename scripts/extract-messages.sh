#!/bin/sh
# Prints, as a gettext template, all that the program and its pages can say. Run it from the repository's root.
set -eu

# Each function that makes a message, with the place of its format.
makers="MESSAGE:1 message_new:1 message_format:2 diag_error:2 diag_error_at:3 diag_error_in:3 diag_warning:2
    diag_warning_at:3 terminal_line:1 arguments_refuse:2 exchange_refuse:3 collection_leave_out:3 verifier_find:5
    rewriter_fail:3 rule_broken:3"

set -- --language=C --from-code=UTF-8 --no-location --no-wrap --sort-output --keyword --keyword=PAGE_WORD:1c,2
for maker in $makers PAGE_WORD:2; do
    [ "$maker" = PAGE_WORD:2 ] || set -- "$@" --keyword="$maker"
    set -- "$@" --flag="$maker:c-format"
done

xgettext "$@" --output=- src/*/*/*.[ch] |
    sed '/^"POT-Creation-Date/d; /^"Report-Msgid-Bugs-To/d; s/charset=CHARSET/charset=UTF-8/'
