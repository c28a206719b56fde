# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Guests that stay up between rounds, a stopwatch, and tables of ratios.

declare -A to_guest from_guest
launchers=()

# The baseline: the fastest of stock QEMU's usual CPUs
STOCK_CPU=neoverse-n1

# qemu_for CPU: stock QEMU for the baseline and for plain "max", ours for
# anything else.
qemu_for() {
    if [[ $1 = "$STOCK_CPU" || $1 = max ]]; then
        echo "$BUILD/qemu-stock"
    else
        echo "$BUILD/qemu-system-aarch64"
    fi
}

# launch_as_is NAME CPU [OPTION...]: cold-boot brbe-vm with those options, and
# leave QEMU's PID in NAME.pid. An empty CPU keeps brbe-vm's own choice.
launch_as_is() {
    BRBE_QEMU=$TOP/tests/bench/qemu-for-bench BENCH_QEMU=$(qemu_for "$2") \
        BENCH_CPU=$2 BENCH_PID_FILE=$PWD/$1.pid \
        "$BUILD/brbe-vm" --cold-boot --cpus "$CPUS" "${@:3}"
}

# launch NAME CPU [OPTION...]: the same on the host's clock, which stock QEMU
# needs.
launch() {
    launch_as_is "$1" "$2" --host-time "${@:3}"
}

# attach_guest NAME LAUNCHER...: start a guest that waits for shell commands.
attach_guest() {
    local to from

    rm -f "$1".{in,out}
    mkfifo "$1".{in,out}
    "${@:2}" -- bash <"$1.in" >"$1.out" &
    launchers+=($!)
    exec {to}>"$1.in" {from}<"$1.out"
    to_guest[$1]=$to from_guest[$1]=$from
}

# start_guest NAME CPU [OPTION...]: launch and attach a guest, with the
# jobs' files in its /tmp. Needs jobs.sh.
start_guest() {
    attach_guest "$1" launch "$@"
    in_guest "$1" "$SETUP"
}

stop_guests() {
    local name

    for name in "${!to_guest[@]}"; do
        (echo exit >&"${to_guest[$name]}") 2>/dev/null || true
    done
    [ ${#launchers[@]} -eq 0 ] || wait "${launchers[@]}" || true
    to_guest=() from_guest=() launchers=()
}

# await NAME WORD: pass on the guest's output up to a line that holds WORD.
await() {
    local line

    while read -r -t 600 -u "${from_guest[$1]}" line; do
        [ "$line" != "$2" ] || return 0
        [ "$line" != @failed ] || break
        echo "$line"
    done
    die "a command failed in the guest '$1'"
}

# send_command NAME COMMAND: start COMMAND, for "await NAME @end" to wait for.
send_command() {
    echo "{ $2; } </dev/null && echo @end || echo @failed" >&"${to_guest[$1]}"
}

# in_guest NAME COMMAND: run COMMAND and print its output. Dies if it fails.
in_guest() {
    send_command "$@"
    await "$1" @end
}

# go_on_under NAME WRAPPER: run the guest's further commands under perf.
go_on_under() {
    echo "exec $2 bash" >&"${to_guest[$1]}"
    in_guest "$1" true
}

# in_turn ROUND COLUMN...: print the columns, backwards in odd rounds, so that
# no place is favoured.
in_turn() {
    if (($1 % 2)); then
        printf '%s\n' "${@:2}" | tac
    else
        printf '%s\n' "${@:2}"
    fi
}

# note_microseconds ROW COLUMN TIME: log TIME for this round.
note_microseconds() {
    printf '%s\t%s\t%s\n' "$@" >>results
}

# note ROW COLUMN START: log the time since START.
note() {
    note_microseconds "$1" "$2" $((${EPOCHREALTIME/./} - ${3/./}))
}

# note_cpu_time ROW COLUMN COMMAND...: log the CPU time of COMMAND and its
# children.
note_cpu_time() {
    local TIMEFORMAT='%3U %3S' times

    times=$({ time "${@:3}" </dev/null >/dev/null 2>&3; } 3>&2 2>&1) ||
        die "this failed: ${*:3}"
    note_microseconds "$1" "$2" "$(awk '{ printf "%.0f", ($1 + $2) * 1e6 }' <<<"$times")"
}

# time_in_guest ROW COLUMN NAME WRAPPER COMMAND: time COMMAND on the host's
# clock, leaving out what WRAPPER, a perf command, takes to start and finish.
time_in_guest() {
    local start

    echo "$4 sh -ec 'echo @go; $5; echo @done' </dev/null && echo @end ||" \
        "echo @failed" >&"${to_guest[$3]}"
    await "$3" @go
    start=$EPOCHREALTIME
    await "$3" @done
    note "$1" "$2" "$start"
    await "$3" @end
}

resident_kib() {
    awk '/^VmRSS/ { print $2 }' "/proc/$(cat "$1.pid")/status"
}

ratio() {
    awk "BEGIN { printf \"%.2f\", $1 / $2 }"
}

# print_table TITLE [NAME=ROW,ROW...]...: times over the "stock" column's, and
# the geometric mean of each named group of rows, as table.awk describes.
print_table() {
    printf '\n%s. vCPUs: %s\n' "$1" "$CPUS"
    cat results >>"$BUILD/bench-times"
    awk -F '\t' -v groups="${*:2}" -f "$TOP/tests/bench/table.awk" results
    rm results
}
