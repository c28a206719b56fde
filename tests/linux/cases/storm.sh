# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# System-wide sampling down to a period of 1,000, among forks, execs and CPU
# hotplug. $BRBE_STORM_SECONDS shortens it. Needs 8 CPUs and QEMU's pid file.

STEADY_PERIOD=1000003
STEADY_GROUP=/sys/fs/cgroup/steady
ROUND_SECONDS=25

# QEMU's own memory in KiB, without the guest's RAM. The code buffer is small,
# so that it and its indexes are soon full, and it is flushed amid the storm.
qemu_memory() {
    awk '$1 == "Size:" { ram = $2 == 2 * 1024 * 1024 }
        $1 == "Anonymous:" && !ram { total += $2 }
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
    while :; do "$@"; done
}

# hold_steady 1|0: freeze or thaw the steadily sampled program. It must not run
# while perf adds an event to its CPU: Linux does that in an IPI, and drops an
# overflow that came at the same instruction.
hold_steady() {
    echo "$1" >"$STEADY_GROUP/cgroup.freeze"
}

# rage CPU: perf's workload. It starts only once perf samples, since perf would
# take a minute to start among so many forks.
rage() {
    local online=/sys/devices/system/cpu/cpu$1/online

    set -m
    hold_steady 0
    for _ in 1 2 3; do
        forever lua "$BIN/workload.lua" 1 &
        forever sh -c '/bin/true; /bin/true' &
    done
    # The CPU is being sampled when it first goes.
    sleep 5
    while :; do
        echo 0 >"$online"
        echo 1 >"$online"
        echo "$1" >>replugged
        ((SECONDS < ROUND_SECONDS)) || break
        sleep 1
    done
    echo "$SECONDS" >>raged
    # Stopped now, perf keeps samples of the storm and not of its end.
    echo disable >/tmp/control
    read -r </tmp/ack
    hold_steady 1
    jobs -p | sed 's/^/-/' | xargs kill -KILL --
}

seconds_raged() {
    awk '{ total += $1 } END { print total + 0 }' raged
}

in_guest() {
    local periods=(1000 100003 3001 10007) round

    export -f forever hold_steady rage
    export ROUND_SECONDS STEADY_GROUP
    mkfifo /tmp/{control,ack}
    # A single lost or late interrupt on its CPU would show in these samples.
    record_on 1 steady.data -e instructions:u -c "$STEADY_PERIOD" endless-block &
    mkdir "$STEADY_GROUP"
    until pgrep -x endless-block >"$STEADY_GROUP/cgroup.procs"; do sleep 1; done
    hold_steady 1

    touch raged raging
    for ((round = 0; $(seconds_raged) < $(<seconds) || round < 6; round++)); do
        record "round$round.data" -a -b -e cycles -c "${periods[round % 4]}" \
            --overwrite --synth no --control fifo:/tmp/control,/tmp/ack -- \
            bash -ec "rage $((2 + round % 6))"
    done
    touch calm
    awk '/arm-pmu/ { for (i = 2; i <= 9; i++) total += $i; print total }' \
        /proc/interrupts >interrupts
    hold_steady 0
    pkill -x endless-block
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

    diag "$(wc -l <raged) rounds, $(seconds_raged) s, $(wc -l <replugged) replugs" \
        "$(<interrupts) PMU interrupts"
    is "each of the six spare CPUs was unplugged" \
        "$(sort -u replugged | xargs)" "2 3 4 5 6 7"
    checked "every record is consistent" all_rounds_agree
    checked "no interrupt is lost or late" \
        has_no_skid steady.data endless-block "$STEADY_PERIOD" 100 10
    mapfile -t sizes <memory
    diag "QEMU's memory in KiB:" "$(awk 'NR % 10 == 1' memory | xargs)"
    # Each thread's malloc arena takes the first half to reach its peak. The
    # smallest leak per sample would be several times this margin.
    between "QEMU's memory stays flat in the storm's second half" \
        "${sizes[-1]}" 1 $((sizes[${#sizes[@]} / 2] + 16 * 1024))
}
