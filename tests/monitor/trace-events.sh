#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# QEMU's trace events follow what use_registers() in scenes.c does.
# shellcheck source=tests/monitor/common.sh
. "$BRBE_SOURCE/tests/monitor/common.sh"

guest=(timeout 120 "$QEMU" "${BOARD[@]}" -cpu "max,brbe=on"
    -kernel "$GUESTS/scenes.elf" -append registers)

run "${guest[@]}" -trace 'brbe_*'
is "the guest ends well" "$status" 0
like "a write" "$err" '^brbe_write CPU 0 BRBCR_EL1 0x162$'
like "a read" "$err" '^brbe_read CPU 0 BRBIDR0_EL1 0x5040$'
like "a record's read" "$err" '^brbe_read CPU 0 BRBSRC1_EL1 0x3000$'
like "an injection" "$err" \
    '^brbe_inject CPU 0 BRBINF 0x700002e81 source 0x0 target 0xffff800000004000$'
like "an invalidation" "$err" '^brbe_invalidate CPU 0 drops 3 records$'
like "a freeze" "$err" '^brbe_freeze CPU 0 counters 0x4 timestamp 0x[1-9a-f]'
is "one event for each, in order" \
    "$(cut -d ' ' -f 1 <<<"$err" | uniq -c | sed 's/brbe_//' | xargs)" \
    "2 write 1 invalidate 3 write 1 inject 3 write 1 inject 3 write 1 inject \
2 read 2 write 1 invalidate 1 write 1 freeze"

run "${guest[@]}"
is "none unless asked for" "$status$err" 0

tap_done
