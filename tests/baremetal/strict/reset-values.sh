#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Runs reset-values.c on CPUs that meet each condition of a reset value.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

OLDEST=max,brbe=on,brbe-v1p1=off,spe=on
NEWEST=max,brbe=on,spe=on,spe-version=v1p4,pmu-version=v3p9,memory-model=on,ete=on

# resets LEVELS CPU [WORD]
resets() {
    local fill

    for fill in zero ones random; do
        run timeout 60 "$BRBE_SOURCE/tests/baremetal/run-guest" "$program" \
            "$1" "$2,profile-unknown=$fill" -append "$fill ${3:-}" -seed 1
        is "$*, filled with $fill" \
            "$status $(grep -v '^ok' <<<"$out")$err" "0 1..$(grep -c ^ok <<<"$out")"
    done
}

for levels in el1 el2 el3 el3-no-el2; do
    resets $levels $OLDEST
    resets $levels $NEWEST
done
resets el3 $NEWEST,x-rme=on,pmu-num-counters=31
resets el3 max,pmu-version=v3p7,pmu-num-counters=0
resets el2 $NEWEST,profile-power-down=on power-down
# PMUv3 alone; AArch32 at EL0 alone; no AArch32
for model in cortex-a57 neoverse-n1 a64fx; do
    resets el3 $model,pmu-exact=on
done

tap_done
