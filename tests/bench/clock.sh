# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The section of tools/bench on the launcher's default clock, against
# --host-time. Needs sections.sh.

declare -A CLOCK_OPTION=([stock]=--host-time [control]=--host-time [default]='')

# launch_with_clock COLUMN [OPTION...]: with the launcher's own CPU.
launch_with_clock() {
    # shellcheck disable=SC2086 # the default has no option
    launch_as_is "$1" '' ${CLOCK_OPTION[$1]} "${@:2}"
}

# Over all of the threads of the guest's QEMU
cpu_microseconds() {
    awk '{ total += $1 } END { printf "%.0f", total / 1000 }' \
        "/proc/$(<"$1.pid")"/task/*/schedstat
}

# cpu_time_in_guest ROW COLUMN COMMAND
cpu_time_in_guest() {
    local start

    start=$(cpu_microseconds "$2")
    in_guest "$2" "$3" >/dev/null
    note_microseconds "$1" "$2" $(($(cpu_microseconds "$2") - start))
}

compare_clocks() {
    local columns=(control stock default) column round name

    for round in $(few_rounds); do
        for column in $(in_turn "$round" "${columns[@]}"); do
            note_cpu_time boot "$column" launch_with_clock "$column" -- true
        done
    done
    for column in "${columns[@]}"; do
        attach_guest "$column" launch_with_clock "$column"
        copy_workloads "$column"
    done
    for ((round = 0; round < ROUNDS; round++)); do
        for name in $(workloads_of_round $round); do
            for column in $(in_turn $round "${columns[@]}"); do
                cpu_time_in_guest "$name" "$column" \
                    "$(on_each_vcpu "${WORKLOADS[$name]}")"
            done
        done
        for column in $(in_turn $round "${columns[@]}"); do
            cpu_time_in_guest lua-recorded "$column" \
                "$BRANCHES sh -c '$(on_each_vcpu './lua workload.lua 100')'"
        done
    done
    print_table 'CPU time, where "stock" is --host-time' "${MEANS[@]}"
    stop_guests
}

bench_clock() {
    CPUS=1 compare_clocks
    CPUS=2 compare_clocks
}
