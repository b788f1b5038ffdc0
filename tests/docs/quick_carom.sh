#!/usr/bin/env bash
# Stands in for carom in the manual's commands. Of two options the later counts, which is how long work is cut short.
set -euo pipefail

case ${1:-assets/demo.json} in
run | inspect | collider | -*) exec "$REAL_CAROM" "$@" ;;
bench) exec "$REAL_CAROM" "$@" --size 0.001 --steps 0 ;;
render) exec "$REAL_CAROM" "$@" --size 16x9 --steps 1 --time 0 ;;
*.json) exec "$REAL_CAROM" run "${@:-assets/demo.json}" --steps 0 ;; # in place of the window
*) exec "$REAL_CAROM" inspect "$@" ;;
esac
