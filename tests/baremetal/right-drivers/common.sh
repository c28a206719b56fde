# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What the tests that run right-drivers.elf share. $1 is that program.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

# shellcheck disable=SC2034 # the tests read these
NEWEST=brbe=on,spe=on,spe-version=v1p4,pmu-version=v3p9 \
    STRICT=profile-check=on,profile-unknown=random,profile-sync=late,pmu-skid=32

# drive LEVELS PROPERTIES FIRST COUNT [BARRIER]: run COUNT drivers from seed
# FIRST, without BARRIER. Prints a line for each driver, after its wrong results
# and findings, and a last line if QEMU fails.
drive() {
    timeout $((60 + $4)) "$BRBE_SOURCE/tests/baremetal/run-guest" \
        "$program" "$1" "max,$2" -seed "$3" \
        -append "seed=$3 count=$4 ${5:-}" 2>&1 || echo "status $?"
}
