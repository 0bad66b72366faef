#!/usr/bin/env bash
# The loop that people write instead of a harness. Usage: test-loop.sh PROGRAM FOLDER
for input in "$2"/*.in; do
    "$1" < "$input" | cmp -s - "${input%.in}.out" || exit 1
done
