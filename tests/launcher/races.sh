#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --runs finds each race that races/planted.c has, and the failure repeats.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

tree=$("$BRBE_SOURCE/tools/small-kernel") || bail_out "no kernel"
use_private_cache "$SCRATCH/cache"
mkdir work
cd work || exit
cp -r "$BRBE_SOURCE/tests/launcher/races" .
make -s -C "$tree" ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- \
    M="$PWD/races" modules >&2 || bail_out "the module does not build"

# try RUNS PARAMETER...
try() {
    run vm --kernel "$tree" --cpus 2 --runs "$1" -- \
        insmod races/races.ko "${@:2}"
}

# failure RACE: the last run's status, the kernel's time and the round.
failure() {
    printf '%s ' "$status"
    grep -m 1 -o "\[[ 0-9.]*\] races: $1 failed in round [0-9]*" <<<"$err"
}

for race in lost-update early-publication pmu-interrupt check-then-use \
    double-init; do
    try 10 "race=$race" correct=1
    is "$race: the correct variant passes" "$status$out" 0

    try 200 "race=$race"
    found=$(failure "$race")
    like "$race: --runs 200 finds it" "$found" '^[1-9][0-9]* \['
    [[ $found == *round* ]] || continue
    command=$(sed -n 's/^brbe-vm: to repeat it: //p' <<<"$err")
    replay=$(grep -o -- '--replay=.*' <<<"$err")
    diag "$(grep -o -- '--seed[= ][0-9]*' <<<"$command"): $found"

    run eval "$command"
    is "$race: the printed command fails in the same round" \
        "$(failure "$race")" "$found"
    repeats=0
    for _ in {1..10}; do
        run vm "$replay"
        [ "$(failure "$race")" != "$found" ] || repeats=$((repeats + 1))
    done
    is "$race: so do ten replays" "$repeats" 10
done

tap_done
