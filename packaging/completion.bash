# shellcheck shell=bash
# Bash completion for packgen. Commands and options come from the program's own help, so they cannot go stale.

_packgen_offer() {
    mapfile -t COMPREPLY < <(compgen "$@")
}

_packgen() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=() help commands options value
    # Bash splits --output=DIR at the sign.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if ((COMP_CWORD > 1)) && [[ ${COMP_WORDS[1]} != help ]]; then
        command=("${COMP_WORDS[1]}")
    fi
    COMPREPLY=()
    help=$(LC_ALL=C "$program" help "${command[@]}" 2>/dev/null) || return 0

    # The placeholder that follows the previous word in the help, if that is an option with a value.
    local takes_value="[[ ]$previous(, --[a-z-]+)? ([A-Z]+)"
    value=
    if [[ $previous =~ ^-[-a-z]+$ && $help =~ $takes_value ]]; then
        value=${BASH_REMATCH[2]}
    fi

    if [[ $value == DIR || $value == FOLDER ]]; then
        _packgen_offer -d -- "$word"
    elif [[ $value && $value != FILE && $value != OUT ]]; then
        return 0
    elif [[ $word == -* ]]; then
        options=$(grep -E '^(Usage: | +packgen | +\[|  +-)' <<<"$help" | sed -E 's/([^ ])  .*/\1/' |
            grep -oE '[[ |]--?[A-Za-z][a-z-]*' | cut -c2-)
        _packgen_offer -W "$options --help" -- "$word"
    elif ((${#command[@]} == 0)); then
        commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p' <<<"$help")
        _packgen_offer -W "$commands" -- "$word"
    else
        _packgen_offer -f -- "$word"
    fi
    # This marks folders and quotes spaces. It would also mark a command that is the name of a folder here.
    if ((${#command[@]})); then
        compopt -o filenames 2>/dev/null || true
    fi
}

complete -F _packgen packgen
