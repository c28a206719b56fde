#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# profile-unknown fills BRBE's UNKNOWN state after reset and BRB INJ, and no more.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

ONES=ffffffffffffffff

# boot PROPERTIES [OPTION...]: run the program, and set $out to its output.
boot() {
    run timeout 60 "$BRBE_SOURCE/tests/baremetal/run-guest" "$program" el2 \
        "max,brbe=on$1" "${@:2}"
    grep -q ^injection-afterwards <<<"$out" || bail_out "no values: $err"
}

# values NAME...: the values that the program printed for those names
values() {
    local name

    for name; do
        sed -n "s/^$name //p" <<<"$out"
    done | xargs
}

# outside NAME MASK: the bits of NAME's first value that are not in MASK
outside() {
    echo $((0x$(values "$1" | cut -d ' ' -f 1) & ~$2))
}

known_state_holds() {
    is "$1: enables, RES0 bits and BRBTS_EL1 are 0" \
        "$(outside BRBCR_EL1 0xc00178)$(outside BRBCR_EL2 0xc00178)$(
            outside BRBFCR_EL1 0x307f0080)$(outside BRBTS_EL1 0)$(
            outside injection-afterwards 0x7fff00003fe3)" 00000
    is "$1: BRB IALL and BRB INJ give defined records" \
        "$(values invalidated injected)" "0 0 0 543 1000 2000"
}

for properties in "" ,profile-unknown=zero; do
    boot "$properties"
    is "brbe=on$properties: all is zero" \
        "$(values 'BRB\w*' '.*-at-reset' injection-afterwards | tr -d ' ')" \
        0000000000000000
done
known_state_holds zero

boot ,profile-unknown=ones
is "ones: the controls, with a BANK that is not reserved" \
    "$(values BRBCR_EL1 BRBCR_EL2 BRBFCR_EL1)" "c00178 c00178 107f0080"
for name in injection-at-reset injection-afterwards; do
    is "ones: $name" "$(values $name)" "7fff00003fe3 $ONES $ONES"
done
for name in bank-0-at-reset bank-1-at-reset; do
    like "ones: $name looks valid" "$(values $name)" "[37bf] $ONES $ONES\$"
done
known_state_holds ones

boot ,profile-unknown=random -seed 1
known_state_holds random
first=$out
is "random: no two addresses are alike" \
    "$(grep -E -- '-at-reset|afterwards' <<<"$out" | cut -d ' ' -f 3,4 |
        xargs -n 1 | grep -vx 0 | sort | uniq -d)" ""
unlike "random: BRB INJ leaves neither the old values nor zeroes" \
    "$(values injection-afterwards)" ' (0|1000|2000)( |$)'
boot ,profile-unknown=random -seed 1
is "random: a seed gives the same again" "$out" "$first"
boot ,profile-unknown=random -seed 2
known_state_holds "another seed"
ok "random: another seed gives other values" test "$out" != "$first"
boot ,profile-unknown=random
first=$out
boot ,profile-unknown=random
ok "random: so does each run with no seed" test "$out" != "$first"

tap_done
