# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# System-wide sampling down to a period of 1,000, among forks, execs and CPU
# hotplug. $BRBE_STORM_SECONDS shortens it. Needs 8 CPUs and QEMU's pid file.

STEADY_PERIOD=1000003

# QEMU's own memory in KiB, without the guest's RAM and the code buffer, which
# fill up to a fixed size.
qemu_memory() {
    awk '/^[0-9a-f]+-/ { code = $2 ~ /x/ }
        $1 == "Size:" { ram = $2 == 2 * 1024 * 1024 }
        $1 == "Anonymous:" && !code && !ram { total += $2 }
        END { print total }' "/proc/$(<../qemu.pid)/smaps"
}

watch_memory() {
    while [ -e seconds ] && [ ! -e calm ]; do
        [ ! -e raging ] || qemu_memory >>memory
        sleep 2
    done
}

prepare() {
    echo "${BRBE_STORM_SECONDS:-300}" >seconds
    watch_memory >&2 &
}

forever() {
    set +x
    while [ ! -e calm ]; do "$@"; done
}

in_guest() {
    local periods=(1000 100003 3001 10007) round steady jobs=()

    # A single lost or late interrupt on its CPU would shift this one's samples.
    record_on 1 steady.data -e instructions:u -c "$STEADY_PERIOD" endless-block &
    for round in 1 2 3; do
        forever lua "$BIN/workload.lua" 1 &
        jobs+=($!)
        forever sh -c '/bin/true; /bin/true' &
        jobs+=($!)
    done

    touch raging
    for ((round = 0, SECONDS = 0; SECONDS < $(<seconds) || round < 4; round++)); do
        # shellcheck disable=SC2016 # for the inner shell
        record "round$round.data" -a -b -c "${periods[round % 4]}" \
            --overwrite -m 128 --synth no -- \
            sh -ec 'echo 0 >"$0"; sleep 1; echo 1 >"$0"' \
            "/sys/devices/system/cpu/cpu$((2 + round % 6))/online"
    done
    touch calm
    for round in "${jobs[@]}"; do
        wait "$round"
    done
    steady=$(pgrep -x endless-block)
    kill "$steady"
    wait
}

all_rounds_agree() {
    local data

    for data in round*.data; do
        branch_stacks "$data"
    done | "$BUILT/check-records" --kernel --other-programs "$BIN/lua"
}

on_host() {
    local sizes

    diag "$(find . -name 'round*.data' | wc -l) rounds"
    checked "every record is consistent" all_rounds_agree
    checked "no interrupt is lost or late" \
        has_no_skid steady.data endless-block "$STEADY_PERIOD" 100
    mapfile -t sizes <memory
    diag "QEMU's memory in KiB: ${sizes[*]}"
    between "QEMU's memory stays flat once the storm is under way" \
        "${sizes[-1]}" 1 $((sizes[${#sizes[@]} / 3] + 32 * 1024))
}
