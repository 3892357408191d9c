#!/bin/sh
# Usage: languages.sh c|json PO_FILE...
# Prints the catalogues as the C source that src/base/util/language.h declares, or as JSON for the pages.
# A string of a .po file is already a string of C and of JSON.
set -eu

header() {
    sed -n "s/^\"$1: \(.*\)\\\\n\".*/\1/p" "$2"
}

# The form for each count below 200. The shell can work out gettext's rule, which is an expression of C in n.
plural_forms() {
    rule=$(header Plural-Forms "$1" | sed 's/.*plural=//; s/[^-+*/%<>=!&|?:()n0-9]//g')
    n=0
    while [ $n -lt 200 ]; do
        # shellcheck disable=SC2004 # The rule's text is wanted, not a variable's value.
        printf %d $((${rule}))
        n=$((n + 1))
    done
}

# Prints each translated entry through a printf format. A page's own word has its name as its context, and
# goes by that name in place of its msgid.
entries() {
    awk -v format="$1" '
        function end_entry() {
            if (part["msgid"] != "" && part["msgstr"] != "" && !fuzzy)
                printf format, part["msgctxt"] == "" ? part["msgid"] : "#" part["msgctxt"], part["msgstr"]
            split("", part)
            fuzzy = 0
        }
        { sub(/[ \r]+$/, "") }
        /^$/ { end_entry() }
        /^#,.*fuzzy/ { fuzzy = 1 }
        /^msg/ { name = $1; sub(/^[a-z]+ +/, "") }
        /^"/ { part[name] = part[name] substr($0, 2, length($0) - 2) }
        END { end_entry() }' "$2"
}

json() {
    printf '[{"tag": "en", "label": "EN"}\n'
    for file; do
        printf ',{"tag": "%s", "label": "%s", "plurals": "%s", "words": {"": ""\n' \
            "$(basename "$file" .po | tr _ -)" "$(header X-Label "$file")" "$(plural_forms "$file")"
        entries ',"%s":"%s"\n' "$file" | sed 's/</\\u003c/g'
        printf '}}'
    done
    echo ']'
}

c() {
    printf '#include "base/util/language.h"\nconst struct language languages[] = {\n'
    for file; do
        printf '{"%s", "%s", (const char *const[]){\n' "$(basename "$file" .po)" "$(plural_forms "$file")"
        entries '"%s", "%s",\n' "$file" | sed '/^"#/d'
        echo '0}},'
    done
    printf '{0}};\nconst char languages_json[] =\n'
    json "$@" | sed 's/[\\"?]/\\&/g; s/.*/"&"/'
    echo ';'
}

"$@"
