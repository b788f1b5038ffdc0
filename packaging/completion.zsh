#compdef carom
# `carom --complete` does the work, from the tables that the program reads its options with.

local answer result=1
local -a choices earlier=(${(Q)words[2,CURRENT-1]})
compset -P 1 '--[^=]#=' && earlier+=(${IPREFIX%=})

for answer in ${(f)"$(${~words[1]} --complete $earlier "$PREFIX" 2>/dev/null)"}; do
    if [[ $answer == :files ]]; then
        _files && result=0
    else
        choices+=("${answer/$'\t'/:}")
    fi
done
_describe carom choices && result=0
return result
