#!/usr/bin/env bash
# run.sh BUILD SECONDS TARGET...: runs each fuzz target in turn until it has had SECONDS of processor time in all, over
# this and earlier runs. BUILD/fuzz keeps each one's corpus, log, tally and findings.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(cd "$1" && pwd) seconds=$2
shift 2

# Only the project's own files are seeds.
seed() {
    case $1 in
    scene) cp "$here"/seeds/scene/* "$here"/props/playground.json "$here"/../scene/everything.json "$2" ;;
    structure) cp "$here"/seeds/structure/* "$here"/props/frame.json "$2" ;;
    route) cp "$here"/props/loop.json "$2" ;;
    gltf) cp "$here"/seeds/gltf/* "$here"/../../assets/models/flag.glb "$2" ;;
    formats) cp "$here"/seeds/formats/* "$here"/props/cube.obj "$2" ;;
    esac
}

# The words of the seeds and of the manual, which has every key and every choice.
write_dictionary() {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    grep -IohE '["`][A-Za-z_-]{2,30}["`]' -r "$here/seeds" "$here/../../docs/scene-files.md" |
        tr -d '"`' | sort -u | sed 's/.*/"&"/' >"$1"
}

# One line of the tally for each run: processor seconds and executions.
total() {
    awk -v column="$2" '{sum += $column} END {printf "%d", sum}' "$1"
}

# libFuzzer's own limit counts wall time, which says little on a busy machine. So it is watched, and told when to stop.
run_for() {
    local folder=$build/fuzz/$1 fixed_addresses=() fuzzer now used=0 status=0
    if setarch -R true 2>/dev/null; then fixed_addresses=(setarch -R); fi
    "${fixed_addresses[@]}" "$build/tests/fuzz_$1" "$folder/corpus" -max_len=8192 -dict="$folder/dictionary" \
        -timeout=300 -entropic_scale_per_exec_time=1 -print_final_stats=1 -artifact_prefix="$folder/" \
        >"$folder/log" 2>&1 &
    fuzzer=$!
    trap 'kill -USR1 "$fuzzer"; interrupted=1' INT TERM
    while now=$(ps -o times= -p "$fuzzer"); do
        used=$((now))
        ((used < $2)) || kill -USR1 "$fuzzer" 2>/dev/null || true
        sleep 1 || true
    done
    trap - INT TERM
    wait "$fuzzer" || status=$?
    echo "$used $(awk '/^stat::number_of_executed_units/ {runs = $2} END {print runs + 0}' "$folder/log")" >>"$folder/tally"
    [[ -z ${interrupted:-} ]] || exit 130
    return "$status"
}

fuzz() {
    local folder=$build/fuzz/$1 left
    mkdir -p "$folder/corpus"
    cp -r "$here/props" "$folder"
    cd "$folder/props"
    seed "$1" "$folder/corpus"
    write_dictionary "$folder/dictionary"
    touch "$folder/tally"
    left=$((seconds - $(total "$folder/tally" 1)))
    if ((left > 0)) && ! run_for "$1" "$left"; then
        tail -n 50 "$folder/log" >&2
        echo "$1: a finding; to repeat it, run $build/tests/fuzz_$1 on that file from $folder/props" >&2
        return 1
    fi
    echo "$1: $(total "$folder/tally" 1) s of processor time, $(total "$folder/tally" 2) executions"
}

export UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in "$@"; do
    fuzz "$target" || status=1
done
exit "$status"
