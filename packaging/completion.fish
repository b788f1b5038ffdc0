# `carom --complete` does the work, from the tables that the program reads its options with.

function __carom_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l option ''
    if set -l parts (string match --regex -- '^(--[^=]+)=(.*)' $typed)
        set --append words $parts[2]
        set option $parts[2]=
        set typed $parts[3]
    end
    for answer in ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
        if test "$answer" = :files
            string join \n -- $option(__fish_complete_path "$typed")
        else
            string join \n -- $option$answer
        end
    end
end

complete --command carom --no-files --arguments '(__carom_complete)'
