#!/bin/sh
# Prints, as a gettext template, all that the program and its pages can say. Run it from the repository's root.
set -eu

# Each function that makes a message, with the place of its format.
makers="MESSAGE:1 message_new:1 message_format:2 diag_error:2 diag_error_at:3 diag_error_in:3 diag_warning:2
    diag_warning_at:3 terminal_line:1 arguments_refuse:2 exchange_refuse:3 collection_leave_out:3 verifier_find:5
    rewriter_fail:3 rule_broken:3"

# The other texts, each written as a call that xgettext reads. A paragraph of help is a message, and so is a line of
# the next steps, whose slots are its arguments (see template_messages). A page's word has its name as its context.
texts() {
    sed 's/[\\"]/\\&/g; $G' templates/help/*.txt -s | awk -v RS= '{ gsub(/\n/, "\\n"); print "TEXT(\"" $0 "\");" }'
}

set -- --language=C --from-code=UTF-8 --no-location --no-wrap --sort-output --keyword --keyword=TEXT \
    --flag=TEXT:1:no-c-format --keyword=PAGE_WORD:1c,2 --flag=PAGE_WORD:2:c-format
for maker in $makers; do
    set -- "$@" --keyword="$maker" --flag="$maker:c-format"
done

texts | xgettext "$@" --output=- src/*/*/*.[ch] - |
    sed '/^"POT-Creation-Date/d; /^"Report-Msgid-Bugs-To/d; s/charset=CHARSET/charset=UTF-8/'
