#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# SPE's jitter follows -seed.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

gaps() {
    run timeout 60 "$BRBE_SOURCE/tests/baremetal/run-guest" "$program" el1 \
        max,spe=on "$@"
    [ "$status" = 0 ] || bail_out "the guest failed: $err" >&2
    sed -n 's/^gap //p' <<<"$out" | xargs
}

first=$(gaps -seed 1)
ok "there are samples" test "$(wc -w <<<"$first")" -gt 250
is "a seed gives the same samples again" "$(gaps -seed 1)" "$first"
is "with icount too" "$(gaps -seed 1 -icount shift=0)" "$first"
is "and with one instruction in each TB" \
    "$(gaps -seed 1 -accel tcg,one-insn-per-tb=on)" "$first"
ok "another seed gives others" test "$(gaps -seed 2)" != "$first"
ok "so does each run with no seed" test "$(gaps)" != "$(gaps)"

tap_done
