# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf record -b works on every CPU, with as many records as were asked for.

in_guest() {
    local cpu jobs=()

    cat /sys/bus/event_source/devices/armv8_pmuv3*/caps/branches >caps
    for ((cpu = 0; cpu < $(nproc); cpu++)); do
        record_on "$cpu" "cpu$cpu.data" -b -e cycles:u -c 20011 -- \
            lua "$BIN/workload.lua" 4 &
        jobs+=($!)
    done
    for cpu in "${jobs[@]}"; do
        wait "$cpu"
    done
}

on_host() {
    local records=64 data options=()

    [[ ! $VM_OPTIONS =~ brbe-records=([0-9]+) ]] || records=${BASH_REMATCH[1]}
    [[ $VM_OPTIONS != *=dynamic* ]] || options+=(--any-prediction)
    is "caps/branches is $records" "$(<caps)" "$records"
    for data in cpu*.data; do
        checked "${data%.data}: stacks of $records agree with the disassembly" \
            records_agree "$data" lua "${options[@]}" --depth "$records" \
            --min-records $((100 * records))
    done
}
