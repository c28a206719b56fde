# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What the tests that run faulty.elf and mended.elf share. $1 is either.
# shellcheck disable=SC2034 # the tests read the results
programs=$(dirname "$(realpath "$1")")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

CPU=max,brbe=on,spe=on
levels=el1
ln -s "$programs"/{faulty,mended}.elf .

# note_results: set $cause, $use and $results from the last "run" of a driver.
note_results() {
    cause=$(sed -n 's/^# cause //p' <<<"$out")
    use=$(sed -n 's/^# use //p' <<<"$out")
    results=$(sed -n 's/^# results //p' <<<"$out")
    [ "$status" = 0 ] || fail "the guest ends well" "$out"
}

# drive faulty|mended DRIVER PROPERTIES [OPTION...]: run the driver. Sets $cause
# and $use to the PCs that a report should name, and $results to a letter for
# each try: r for a right result, W for a wrong one.
drive() {
    run timeout 60 "$BRBE_SOURCE/tests/baremetal/run-guest" "$1.elf" \
        "$levels" "$CPU${3:+,$3}" -append "$2" "${@:4}"
    note_results
}
