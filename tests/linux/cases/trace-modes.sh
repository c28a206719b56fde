# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf records instruction trace in each of its modes, and decodes all that ran.

# The instructions of the two functions of few-loops, by its source
MAJOR=$((3 + 11 * 20000))
MINOR=$((3 + 11 * 10000))

in_guest() {
    local last=$(($(nproc) - 1))

    # perf cannot decode the trace of a thread that has changed CPUs.
    record_on $last thread.data -e cs_etm//u --per-thread -- few-loops
    record task.data -e cs_etm//u -- few-loops
    # Only kcore has the kernel's code as it ran, and perf copies that by symbol.
    umount /proc/kallsyms
    record cpu.data -e cs_etm// --kcore -C $last -m ,16M -- taskset -c $last few-loops
    mount --bind /dev/null /proc/kallsyms
    record range.data -e cs_etm//u --filter "filter minor @$BIN/few-loops" -- few-loops
    record_on $last stop.data -e cs_etm//u --per-thread \
        --filter "start _start @$BIN/few-loops, stop minor @$BIN/few-loops" -- few-loops
    # The buffer wraps hundreds of times, and perf reads it when the program ends.
    record_on $last snapshot.data -e cs_etm//u --per-thread -Se -m ,64K -- two-loops
}

# traced_in DATA: the number of instructions in "major", and then in "minor".
traced_in() {
    host_perf script -i "$1" --itrace=i1i -F ip,sym |
        awk '{ count[$2]++ } END { print count["major"] + 0, count["minor"] + 0 }'
}

on_host() {
    local major minor

    is "a thread's trace is whole" "$(traced_in thread.data)" "$MAJOR $MINOR"
    is "so is a task's, from a buffer for each CPU" "$(traced_in task.data)" \
        "$MAJOR $MINOR"
    is "and a CPU's" "$(traced_in cpu.data)" "$MAJOR $MINOR"
    like "which has the kernel too" \
        "$(host_perf script -i cpu.data --itrace=c -F ip,sym)" ' begin_new_exec$'
    is "a range leaves out the rest" "$(traced_in range.data)" "0 $MINOR"
    read -r major minor < <(traced_in stop.data)
    is "trace goes on from an address to start" "$major" "$MAJOR"
    between "and ends with the block of an address to stop" "$minor" 1 7
    read -r major minor < <(traced_in snapshot.data 2>/dev/null)
    is "a snapshot lacks the old trace" "$major" 0
    # perf keeps what came since the last wrap. A round takes 6 bytes or more.
    between "and has the newest" "$minor" 1 $((65536 * 11 / 6))
}
