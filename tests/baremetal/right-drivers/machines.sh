#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Right drivers end, with the same results and no finding, on every machine.
# Usage: machines.sh PROGRAM DRIVERS CPUS, with how many to try of each
# shellcheck source=tests/baremetal/right-drivers/common.sh
. "$BRBE_SOURCE/tests/baremetal/right-drivers/common.sh"
count=$2

cpus=(
    "el2 $NEWEST"
    "el1 brbe=on,brbe-records=16,spe=on,pmu-version=v3p7"
    "el2 brbe=on,spe=on,pmu-num-counters=20"
    "el1 $NEWEST,pmu-num-counters=31,branch-predictor=dynamic"
    "el2 brbe=on,brbe-records=8,pmu-version=v3p8,pmu-num-counters=1"
    "el2 spe=on,pmu-version=v3p7"
    "el1 pmu-exact=on"
)
machines=(
    profile-check=on profile-unknown={ones,random} profile-sync={late,random}
    pmu-skid=32 "$STRICT" "$STRICT,profile-unknown=ones,profile-sync=random"
)

first=1
for cpu in "${cpus[@]:0:$3}"; do
    read -r levels properties <<<"$cpu"
    name="$levels, $properties, $count drivers from seed=$first"

    drive "$levels" "$properties" "$first" "$count" >plain
    is "$name: all get the results that Arm's text gives" \
        "$(grep -c '^driver [0-9]*: 0 wrong' plain)$(grep -m 9 -v ' 0 wrong' plain)" \
        "$count"
    for machine in "${machines[@]}"; do
        drive "$levels" "$properties,$machine" "$first" "$count" >strict
        is "$name: $machine changes nothing" \
            "$(diff plain strict | head -n 20)" ""
    done
    first=$((first + count))
done
tap_done
