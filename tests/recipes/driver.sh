#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# An edit to the driver shows in the guest, under gdb and to the self-test.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

step tree
step edit
step run
# CC = 0b0101, a 20-bit counter; FORMAT = 0; NUMREC = 32.
like "the edited driver runs" "$out" 'BRBIDR0 is 0x5020$'
like "it records branches" "$out" "$USER_RECORD"

run brbe-vm --kernel linux -- sh -c 'cd /sys/kernel/tracing &&
    echo function_graph >current_tracer && head -n 50 trace' </dev/null
like "ftrace works" "$out" '\(\) \{$'

step perf-test
like "the tree's perf passes its branch stack test" "$err" \
    'Check branch stack sampling +: Ok'

debug_session
like "gdb stops at a line of the driver, with its arguments" "$out" \
    '^#0 +brbe_read_filtered_entries \(branch_stack=.*0xfff.*, event=.*0xfff.*arm_brbe\.c:[0-9]+'
like "with the source at hand" "$out" '^[0-9]+\s+struct arm_pmu \*'
like "and whole types, also from other files" "$out" 'struct perf_branch_entry entries\[\];'
like "the caller is the interrupt handler" "$out" '^#[12] .*armv8pmu_handle_irq'
like "BRBFCR shows PAUSED alone" "$out" '^[$]1 = 0x80$'
like "the monitor lists the records" "$out$err" '^ *63\b.*0x[0-9a-f]+'

run brbe-vm --kernel linux --selftest </dev/null
is "the sound driver passes the self-test" "$status:$err" 0:
step check
like "without its ISB it fails" "$out" '^status 1$'
like "and the write is named by its line" "$err" \
    ' in select_brbe_bank.* at drivers/perf/arm_brbe\.c:[0-9]+$'

recipe_done
