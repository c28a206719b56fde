#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# branch-history, through the monitor and gdb.
# shellcheck source=tests/monitor/common.sh
. "$BRBE_SOURCE/tests/monitor/common.sh"

ln -s "$GUESTS"/{wander,wander-spin,hang}.elf "$GUESTS/libjumps.so" .

# dump CPU: write "SOURCE TARGET" for each record to history.CPU, in the
# plugin's format.
dump() {
    qmp x-dump-branch-history "{\"cpu-index\": $1, \"filename\": \"dump\"}"
    od -A n -v -t x8 -w24 dump | cut -c 2-34 >"history.$1"
}

# up_to_last_call FILE: the records in FILE, up to the branch at last_call
up_to_last_call() {
    sed "/^$(printf %016x "$(address_of wander last_call)") /q" "$1"
}

start_vm -cpu max,branch-history=1M -smp 4 -kernel wander.elf -plugin ./libjumps.so
await_last_call wander
for cpu in 0 1 2 3; do
    dump $cpu
done
stop_vm
for cpu in 0 1 2 3; do
    ok "CPU $cpu of 4 has all that a plugin saw" \
        cmp <(up_to_last_call history.$cpu) <(up_to_last_call jumps.$cpu)
done
ok "which is several segments' worth" test "$(wc -l <history.3)" -gt 100000

for model in cortex-a{35,53,55,57,72,76,710} a64fx neoverse-{n1,n2,v1} max,pmu=off; do
    start_vm -cpu "$model,branch-history=1M" -kernel wander.elf
    await_last_call wander
    dump 0
    stop_vm
    ok "and so has $model" cmp <(up_to_last_call history.0) <(up_to_last_call jumps.0)
done

start_vm -cpu max,branch-history=1000 -kernel wander-spin.elf
await x-query-branch-history 'any(.[0].entries[]; .insns > 200000000)'
dump 0
ok "a delay and an irregular spin do not push out the 1000 records before" \
    cmp <(up_to_last_call history.0 | tail -n 1000) <(up_to_last_call jumps.0 | tail -n 1000)
ok "in bounded memory" test "$(wc -l <history.0)" -lt 3000000
qmp stop
qmp x-query-branch-history '{"count": 5000, "fold": false}'
is "a query gives no more than was asked for at start-up" \
    "$(jq '.return[0].entries | length' <<<"$reply")" 1000
qmp system_reset
await x-query-branch-history '.[0].entries[-1].type == "reset"'
like "it outlives a reset" "$reply" "\"target\": $(address_of wander-spin again)"
hmp "info branch-history 1"
like "a CPU that is not there is named" "$out" "no CPU 1"
hmp "info branch-history 0 0"
like "so is a count out of range" "$out" "from 1 to 100000"
qmp x-dump-branch-history '{"cpu-index": 0, "filename": "/dev/full"}'
like "and a dump that is lost" "$reply" "No space left"
stop_vm

start_vm -cpu max,brbe=on,branch-history=64 -kernel hang.elf
await x-query-branch-history 'any(.[0].entries[]; .type == "gap" and .count > 500000)'
hmp "info branch-history 0 8"
like "a loop of exceptions leaves the call that led to it" "$out" \
    ' EL1 indirect-call +0x4020[0-9a-f]{4} -> 0x656c6f736e$'
# A misaligned PC is exception class 0x22, with IL set.
like "and the first fault's syndrome" "$out" \
    ' alignment +0x656c6f736e -> 0x200 ESR 0x8a000000 FAR 0x656c6f736e$'
like "the loop is folded" "$out" ' [0-9]{5,} times:$'
like "with its body below" "$out" ' insn-fault +\| +0x200 -> 0x200 '
stop_vm

out=$(timeout 60 gdb-multiarch -nx -batch -x "$BRBE_SOURCE/tools/gdb/brbe.py" \
    hang.elf -ex "target remote | exec \"\$QEMU\" ${BOARD[*]} -S -gdb stdio \
        -kernel hang.elf -cpu max,brbe=on,branch-history=64" \
    -ex 'hbreak *0x200' -ex continue -ex 'branch-history 6' \
    -ex 'branch-history x' -ex kill 2>&1)
line=$(grep -nF 'return device.probe' "$BRBE_SOURCE/tests/monitor/hang.c" | cut -d : -f 1)
like "gdb gives function, file and line" "$out" \
    "indirect-call +add_device\+[0-9]+ at .*hang\.c:$line -> 0x656c6f736e$"
like "and indents a callee" "$out" ' return {12}set_name\+'
# "debug-console" has 13 bytes.
like "and counts a loop's rounds" "$out" ' 12 times:$'
like "it refuses a count that is none" "$out" '"x" is not a number'

migrates "$QEMU" max,branch-history=1k "$QEMU_STOCK" max
like "a snapshot does not hold it, so stock QEMU loads that" "$reply" '"running": true'
stop_vm
migrates "$QEMU_STOCK" max "$QEMU" max,branch-history=1k
dump 0
is "the history of a loaded snapshot starts with a mark" \
    "$(od -A n -t u1 -j 16 -N 1 dump | xargs)" 20
stop_vm

start_vm -cpu max -S
hmp "info branch-history"
like "without the property, the monitor names it" "$out" "add branch-history=N"
stop_vm

tap_done
