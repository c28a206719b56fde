#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# code-counts on a bare QEMU: through QMP, and with brbe-vm --counts.
# shellcheck source=tests/monitor/common.sh
. "$BRBE_SOURCE/tests/monitor/common.sh"

ln -s "$GUESTS"/{counted,wander,wander-spin}.elf "$GUESTS/libjumps.so" .
LAUNCHER=$BRBE_BUILD/brbe-vm
ROUNDS=3000

# count CPU [OPTION...]: run counted.S to its end, and leave QEMU running.
count() {
    start_vm -cpu "$1" -kernel counted.elf -no-shutdown "${@:2}"
    await query-status '.status == "shutdown"'
    qmp x-dump-code-counts '{"filename": "dump"}'
}

register() {
    hmp "info registers"
    echo $((16#$(grep -oP "$1=\K[0-9a-f]+" <<<"$out")))
}

# cost_of FUNCTION: its row of the table in $err, from "own" to "calls"
cost_of() {
    tr -d , <<<"$err" | awk -v name="$1" '$(NF - 1) == name {
        for (i = 2; i < NF - 2; i++) printf "%s%s", (i > 2 ? " " : ""), $i
        exit }'
}

for cpu in x-hot-runs={0,2,1000} speed-ups=off; do
    count "max,pmu-exact=on,code-counts=profile,$cpu"
    qmp x-query-code-counts
    is "the total is the PMU's, with $cpu" \
        "$(jq .return.instructions <<<"$reply")" $(($(register X20) + 11 + 5))
    stop_vm
    run "$LAUNCHER" --counts dump --symbols counted.elf --profile
    is "and each function's cost is as its source says" \
        "$(for name in round tail_caller count_down recurse faulter skip_instruction; do
            cost_of $name; echo; done)" \
        "$(printf '%s %s %s\n' $((9 * ROUNDS)) $((73 * ROUNDS)) $ROUNDS \
            $((2 * ROUNDS)) $((8 * ROUNDS)) $ROUNDS \
            $((6 * ROUNDS)) $((6 * ROUNDS)) $ROUNDS \
            $((44 * ROUNDS)) $((44 * ROUNDS)) $((8 * ROUNDS)) \
            $((4 * ROUNDS)) $((12 * ROUNDS)) $ROUNDS \
            $((8 * ROUNDS)) $((8 * ROUNDS)) $((2 * ROUNDS)))"
done

# The PMU misses the stalls of the first line of code, before it starts.
count max,memory-model=on,code-counts=profile
cycles=$(register X21)
qmp x-query-code-counts '{"count": 1000}'
is "with the memory model, the cycles are the PMU's" "$(jq --argjson from \
    $(($(address_of counted _start) + 11 * 4)) --argjson to \
    $(($(address_of counted _start) + 17 * 4)) --argjson rest "$(address_of counted round)" '
    .return | .instructions - 11 - 4 + ([.entries[] | select(.type == "stall") |
        select(.source.address | . >= $rest or (. >= $from and . <= $to)) |
        .count] | add)' <<<"$reply")" "$cycles"

qmp x-clear-code-counts
qmp x-query-code-counts
is "clearing leaves nothing" "$(jq -c '.return | [.instructions, .entries]' <<<"$reply")" '[0,[]]'
qmp system_reset
qmp cont
await x-query-code-counts ".instructions > $((76 * ROUNDS))"
await query-status '.status == "shutdown"'
qmp system_reset
qmp cont
await x-query-code-counts "any(.entries[]; .type == \"call\" and .count == $((2 * ROUNDS)) and
    .instructions == $((2 * 73 * ROUNDS)))"
pass "the counts go on after a reset"
qmp x-query-code-counts '{"count": 0}'
like "a count out of range is named" "$reply" "from 1 to 100000"
qmp x-dump-code-counts '{"filename": "/dev/full"}'
like "and so is a dump that is lost" "$reply" "No space left"
stop_vm

count cortex-a57,code-counts=coverage
stop_vm
run "$LAUNCHER" --counts dump --symbols counted.elf --coverage-out counted.info
line_count() {
    grep -nF "$1" "$BRBE_SOURCE/tests/monitor/counted.S" | while IFS=: read -r line _; do
        grep -oP "^DA:$line,\K.*" counted.info
    done
}
is "coverage counts a line of assembly" "$(line_count 'bl      recurse' | xargs)" \
    "$ROUNDS $((7 * ROUNDS))"
is "and lists one that never ran" "$(line_count 'cbz     x0, never_called')" 0
run "$LAUNCHER" --counts dump --symbols counted.elf --profile
is "such counts give no profile" "$status $err" \
    "125 brbe-vm: a profile needs counts from code-counts=profile"
head -c -1 dump >short
run "$LAUNCHER" --counts short --symbols counted.elf --coverage-out counted.info
like "a dump that is cut short is refused" "$status $err" '^125 .*not a whole file'

count max,code-counts=coverage,code-counts-limit=4500
qmp x-query-code-counts
like "counts past the limit say that they are partial" "$reply" '"partial": true'
stop_vm
is "and QEMU warns once" "$(grep -c code-counts-limit stderr)" 1
run "$LAUNCHER" --counts dump --symbols counted.elf --coverage-out counted.info
like "so a report fails" "$status $err" 'the counts are partial'

start_vm -cpu max,code-counts=profile -smp 4 -kernel wander.elf -plugin ./libjumps.so
await_last_call wander
qmp stop
qmp x-query-code-counts '{"count": 100000}'
stop_vm
is "four CPUs at once have the edges that a plugin saw" "$(jq -r '
    .return.entries | map(select(.source and .target and .type != "run")) |
    group_by(.source.address, .target.address)[] |
    (map(select(.type == "taken")) | if length > 0 then . else null end) // . |
    "\(.[0].source.address) \(.[0].target.address) \(map(.count) | add)"' <<<"$reply" |
    awk '$1 + 4 != $2 { printf "%016x %016x %d\n", $1, $2, $3 }' | sort)" \
    "$(sort jumps.[0-3] | uniq -c | awk '{ print $2, $3, $1 }')"

migrates "$QEMU" max,code-counts=profile "$QEMU_STOCK" max
like "a snapshot does not hold the counts, so stock QEMU loads it" "$reply" '"running": true'
stop_vm
migrates "$QEMU_STOCK" max "$QEMU" max,code-counts=profile
await x-query-code-counts '.instructions > 0'
pass "a loaded snapshot is counted"
stop_vm

start_vm -cpu max -S
qmp x-query-code-counts
like "without the property, the monitor names it" "$reply" "add code-counts="
stop_vm

tap_done
