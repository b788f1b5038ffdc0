# Completion for bash. `carom --complete` does the work, from the tables that the program reads its options with.

_carom() {
    # bash splits --simd=avx2 into three words, and replaces only the last.
    local word words=() answers typed=${COMP_WORDS[COMP_CWORD]}
    [[ $typed != = ]] || typed=
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ $word == = ]] || words+=("$word")
    done
    mapfile -t answers < <("${1/#\~\//$HOME/}" --complete "${words[@]}" "$typed" 2>/dev/null)

    COMPREPLY=()
    for word in "${answers[@]}"; do
        if [[ $word != :files ]]; then
            COMPREPLY+=("${word%%$'\t'*}")
        elif ((${#answers[@]} == 1)); then
            compopt -o default
        else
            compopt -o filenames
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
        fi
    done
}

complete -F _carom carom
