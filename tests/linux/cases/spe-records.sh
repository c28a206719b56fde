# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# SPE's samples of a known program are as many as they should be, and right.

in_guest() {
    cat /sys/bus/event_source/devices/arm_spe_0/cpumask >cpus
    cat /sys/devices/system/cpu/online >online
    if [ -d /sys/firmware/acpi/tables ]; then echo ACPI; else echo DT; fi >tables
    record_on 0 perf.data -e arm_spe/jitter=0/u -c 4096 -- two-loops
}

on_host() {
    local tables=DT samples=$((3000000 * 11 / 4097)) major minor newer=()

    [[ $VM_OPTIONS != *--firmware* ]] || tables=ACPI
    [[ $VM_OPTIONS == *v1p2* ]] || newer=(--call-types)
    is "arm_spe_pmu probes on every CPU under $tables" \
        "$(<tables) $(<cpus)" "$tables $(<online)"
    # Linux restarts the interval when it switches the task in.
    checked "instructions/period samples, whose every packet is right" \
        packets_agree perf.data two-loops "${newer[@]}" \
        --min-samples $((samples * 99 / 100)) --max-samples $((samples + 1)) \
        --load-address "$(symbol_address two-loops loaded)" \
        --store-address "$(symbol_address two-loops stored)"

    host_perf report -i perf.data --itrace=i1i --stdio -F sample,sym >hot
    major=$(awk '$3 == "major" { print $1 }' hot)
    minor=$(awk '$3 == "minor" { print $1 }' hot)
    between "perf report shows loops of 2:1 at 2:1, in thousandths" \
        $((1000 * ${major:-0} / ${minor:-1})) 1980 2020
}
