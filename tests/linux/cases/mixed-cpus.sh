# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Two kinds of CPU are two PMUs, and perf -b records on the one with BRBE.

in_guest() {
    local pmu

    for pmu in /sys/bus/event_source/devices/armv*; do
        echo "$(<"$pmu/cpus") $(cat "$pmu/caps/branches" || echo none)"
    done | sort >pmus
    # shellcheck disable=SC2016 # the inner shell's own PID
    record perf.data -b -e cycles:u -c 100003 --sample-cpu -- bash -c '
        for cpu in 0 1 0 1; do
            taskset -pc "$cpu" $$
            four-instructions
        done'
}

on_host() {
    local with=0 want=$'0 64\n1 none'

    if [[ $VM_OPTIONS == *brbe-cpu-mask=2* ]]; then
        with=1 want=$'0 none\n1 64'
    fi
    is "each CPU has a PMU, and only CPU $with has BRBE" "$(<pmus)" "$want"
    is "all branch stacks are from that CPU" \
        "$(host_perf script -i perf.data -F cpu,brstack |
            awk 'NF > 1 { print $1 }' | sort -u)" "[00$with]"
}
