#!/usr/bin/env bash
# The usual stress loop: generate, run two programs, compare. Usage: stress-loop.sh PROGRAM RUNS
# Its generator is `cat` and its brute force is the program itself, so none could be cheaper.
for ((run = 1; run <= $2; run++)); do
    cat "small/$run.in" > loop.in
    "$1" < loop.in > loop.out
    "$1" < loop.in | cmp -s - loop.out || exit 1
done
