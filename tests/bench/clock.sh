# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The section of tools/bench on the launcher's default clock: the default's CPU
# time over that of --host-time, and that of --record over the default's. Needs
# linux.sh.
# shellcheck source=tests/lib/cache.sh
. "$TOP/tests/lib/cache.sh"

# cpu_microseconds NAME: the CPU time of all threads of that guest's QEMU
cpu_microseconds() {
    awk '{ total += $1 } END { printf "%.0f", total / 1000 }' \
        "/proc/$(<"$1.pid")"/task/*/schedstat
}

# cpu_time_in_guest ROW COLUMN COMMAND: log QEMU's CPU time for COMMAND, in the
# guest named COLUMN.
cpu_time_in_guest() {
    local start

    start=$(cpu_microseconds "$2")
    in_guest "$2" "$3" >/dev/null
    note_microseconds "$1" "$2" $(($(cpu_microseconds "$2") - start))
}

# compare_options BASE COLUMN=OTHER...: print a table of each OTHER's CPU time
# over BASE's. BASE and OTHER are options of brbe-vm, or "default".
compare_options() {
    local columns=(control stock) column round name job
    local -A option=([control]=$1 [stock]=$1)
    local -A extra_jobs=(
        [lua-brbe]="$BRANCHES sh -c '$(on_each_vcpu './lua workload.lua 100')'"
    )

    for column in "${@:2}"; do
        columns+=("${column%%=*}")
        option[${column%%=*}]=${column#*=}
    done
    for column in "${columns[@]}"; do
        option[$column]=${option[$column]/#default/--cpus=$CPUS}
        read -ra job <<<"${option[$column]}"
        # A first run saves the state that the timed runs restore.
        "$BUILD/brbe-vm" --cpus "$CPUS" "${job[@]}" -- true </dev/null
    done
    for round in $(few_rounds); do
        for column in $(in_turn "$round" "${columns[@]}"); do
            read -ra job <<<"${option[$column]}"
            job=("$BUILD/brbe-vm" --cpus "$CPUS" "${job[@]}")
            note_cpu_time boot "$column" "${job[@]}" --cold-boot -- true
            note_cpu_time restore "$column" "${job[@]}" -- true
        done
    done
    for column in "${columns[@]}"; do
        read -ra job <<<"${option[$column]}"
        attach_guest "$column" launch_as_is "$column" '' "${job[@]}"
        in_guest "$column" "$SETUP"
    done
    for ((round = 0; round < ROUNDS; round++)); do
        for name in "${JOBS[@]}" lua-brbe; do
            [[ $name != kvm-* ]] || continue
            for column in $(in_turn $round "${columns[@]}"); do
                cpu_time_in_guest "$name" "$column" \
                    "${extra_jobs[$name]:-$(on_each_vcpu "${WORKLOADS[$name]}")}"
            done
        done
    done
    print_jobs_table "CPU time, where \"stock\" is $1"
    stop_guests
}

bench_clock() {
    local CPUS BRBE_CACHE

    # These recordings must not push the user's kept runs out of the cache.
    use_private_cache "$PWD/cache"
    for CPUS in 1 2; do
        compare_options --host-time default=default
        compare_options default record=--record
    done
}
