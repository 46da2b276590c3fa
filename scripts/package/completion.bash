# Bash completion for udonsim. It asks the program itself for its words.

# _udonsim_names PROGRAM SECTION MODEL: the names under one heading of `list MODEL`.
_udonsim_names() {
    "$1" list "$3" 2>/dev/null | sed -n "/^$2/,/^\$/s/^  \\([a-z][^ ]*\\).*/\\1/p"
}

_udonsim() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words= word model=process
    local models
    models=$("$program" list 2>/dev/null | sed -n 's/^  \([a-z][^ ]*\)$/\1/p')
    for word in "${COMP_WORDS[@]:2}"; do
        [[ -n $word && $'\n'$models$'\n' == *$'\n'"$word"$'\n'* ]] && model=$word
    done

    if ((COMP_CWORD == 1)); then
        words="$("$program" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p') --help --version"
    elif [[ $current == -* ]]; then
        words=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif [[ $previous == --mutant ]]; then
        words=$(_udonsim_names "$program" Mutants "$model")
    elif [[ $previous == --set || $previous == --assume ]]; then
        [[ $previous == --set ]] && word=Settings || word=Assumptions
        words=$(_udonsim_names "$program" $word "$model" | sed 's/$/=/')
        compopt -o nospace 2>/dev/null
    elif [[ $previous == "$command" && $command =~ ^(check|fuzz|list|replay)$ ]]; then
        words=$models
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _udonsim udonsim
