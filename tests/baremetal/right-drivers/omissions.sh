#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The drivers need their barriers, and one that is left out is noticed.
# Usage: omissions.sh PROGRAM
# shellcheck source=tests/baremetal/right-drivers/common.sh
. "$BRBE_SOURCE/tests/baremetal/right-drivers/common.sh"

# without BARRIER PROPERTY TEXT: with BARRIER left out, some driver prints TEXT.
without() {
    local first batch=3

    for ((first = 1; first < 500; first += batch, batch *= 2)); do
        drive el2 "$NEWEST,$2" "$first" "$batch" "$1" >output
        grep -q "$3" output && break
    done
    like "without $1, $2 shows '$3'" "$(<output)" "$3"
}

for barrier in PMU_{SETUP,STOP,SELECT,ZERO,OTHER_NAME,SET_CLEAR} \
    BRBE_{SETUP,STOP,BANK,CHANGE} SPE_{SETUP,DISABLE}; do
    without "$barrier" profile-check=on missing-isb
done
without SPE_PSB profile-check=on missing-drain
for barrier in SPE_{STOP,DSB,DRAIN}; do
    without "$barrier" profile-check=on incomplete-drain
done

# READ_ORDER is not tried, since the machine never reorders two reads.
for barrier in START EVENTS PMU_FLAGS PMU_STOP BRBE_BANK SPE_PSB; do
    without "$barrier" profile-sync=late wrong:
done

faulty_starts() {
    drive el2 "$NEWEST,profile-check=on,profile-unknown=$1" 1 10 \
        "PMU_SETUP PMU_FLAGS PMU_SELECT BRBE_SETUP SPE_SETUP" >"$1"
}
faulty_starts zero
like "drivers that start too soon draw findings" "$(<zero)" missing-isb
for unknown in ones random; do
    faulty_starts "$unknown"
    is "the same ones with profile-unknown=$unknown" \
        "$(diff zero "$unknown" | head -n 20)" ""
done
tap_done
