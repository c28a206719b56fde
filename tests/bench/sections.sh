# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What tools/bench measures. Needs measure.sh.

declare -A WORKLOADS=(
    [lua]='./lua workload.lua 100'
    [gzip]='gzip -6 <lua >/dev/null'
    [sort]='./workload sort'
    [recursion]='./workload recursion'
    [syscalls]='./workload syscalls'
    [loop]='./workload loop'
)
RECORD='perf record -q -N -B --no-bpf-event --synth=no'
COUNT='perf stat -o /dev/null -e instructions,cycles --'
# The period is so long that the freeze is armed but seldom comes.
BRANCHES="$RECORD -o /dev/null -b -e cycles -c 2000000000 --"
SPE="$RECORD -o /dev/null -e arm_spe/ts_enable=1,pa_enable=1/ -c 4096 --"

# time_baremetal WORKLOAD COLUMN CPU [WORD]
time_baremetal() {
    local start=$EPOCHREALTIME counter=()

    [ -z "$counts_instructions" ] ||
        counter=(perf stat -x ' ' -e instructions -o counted)
    QEMU=$(qemu_for "$3") "${counter[@]}" "$TOP/tests/baremetal/run-guest" \
        "$BUILD/tests/bench/baremetal.elf" el1 "$3" -append "$1 ${4:-}" >/dev/null
    note "$1" "$2" "$start"
    [ -z "$counts_instructions" ] ||
        awk -v cell="$1, insns\t$2" '/instructions/ { print cell "\t" $1 }' \
            counted >>results
}

bench_baremetal() {
    local workload counts_instructions

    counts_instructions=$(perf stat -x ' ' -e instructions true 2>&1 |
        grep '^[0-9]' || true)
    for _ in $(seq "$ROUNDS"); do
        for workload in sort recursion loop; do
            time_baremetal $workload stock max
            time_baremetal $workload recording max,brbe=on record
        done
    done
    print_table "Bare metal"
    [ -n "$counts_instructions" ] || echo "(This host counts no instructions.)"
}

bench_linux() {
    local name guest

    start_guest stock max
    start_guest unused max,brbe=on
    start_guest counting max,brbe=on
    start_guest recording max,brbe=on
    start_guest dynamic max,brbe=on,branch-predictor=dynamic
    start_guest spe max,spe=on
    start_guest history max,branch-history=1M
    start_guest icount max --qemu-opts '-icount shift=0'
    start_guest plugin max --qemu-opts '-plugin ./liblast-branches.so'
    go_on_under counting "$COUNT"
    go_on_under recording "$BRANCHES"
    go_on_under dynamic "$BRANCHES"
    in_guest spe 'modprobe arm_spe_pmu'
    go_on_under spe "$SPE"
    for _ in $(seq "$ROUNDS"); do
        for name in lua gzip sort recursion syscalls loop; do
            for guest in stock unused counting recording dynamic spe history \
                icount plugin; do
                time_in_guest $name $guest $guest "" "${WORKLOADS[$name]}"
            done
        done
    done
    print_table "Under Linux (icount and plugin are stock QEMU too)" 5
}

samples_taken() {
    in_guest "$1" 'perf script -i perf.data -F ip | wc -l'
}

bench_sampling() {
    local work='./lua workload.lua 300' samples instructions ours before
    local stock="$RECORD -o perf.data -e cycles -c 1000003 --"

    start_guest stock max
    start_guest ours max,brbe=on
    in_guest stock "$work"
    instructions=$(in_guest ours \
        "perf stat -x ' ' -e instructions -- $work 2>&1 | cut -d ' ' -f 1")
    for _ in $(seq "$ROUNDS"); do
        time_in_guest lua stock stock "$stock" "$work"
        # Stock's cycles are nanoseconds: find our period for as many samples.
        samples=$(samples_taken stock)
        ours="$RECORD -o perf.data -b -e cycles -c $((instructions / samples)) --"
        time_in_guest lua "perf record -b" ours "$ours" "$work"
    done
    print_table "Against stock's plain perf record"
    echo "Samples in the last round: stock $samples, ours $(samples_taken ours)"

    before=$(resident_kib ours)
    echo "Resident memory over stock's: $(ratio "$before" "$(resident_kib stock)")"
    in_guest ours "for i in {1..10}; do $ours $work; done"
    echo "After ten more runs, over itself: $(ratio "$(resident_kib ours)" "$before")"
}

bench_smp() {
    local one="${WORKLOADS[lua]}; ${WORKLOADS[sort]}"
    local two="($one) & ($one); wait"

    start_guest stock max --cpus 2
    start_guest ours max,brbe=on --cpus 2
    go_on_under ours "$BRANCHES"
    for _ in $(seq "$ROUNDS"); do
        time_in_guest "1 busy vCPU" stock stock "" "$one"
        time_in_guest "1 busy vCPU" recording ours "" "$one"
        time_in_guest "2 busy vCPUs" stock stock "" "$two"
        time_in_guest "2 busy vCPUs" recording ours "" "$two"
    done
    print_table "Two vCPUs"
}

# time_boot COLUMN CPU
time_boot() {
    local start=$EPOCHREALTIME

    launch boot "$2" -- true </dev/null
    note boot "$1" "$start"
}

bench_boot() {
    for _ in $(seq "$ROUNDS"); do
        time_boot stock max
        time_boot "properties off" max,brbe=off
        time_boot "brbe=on" max,brbe=on
    done
    print_table "Booting Debian's kernel"
}

# time_run ROW COLUMN OPTION...
time_run() {
    local start=$EPOCHREALTIME

    "$BUILD/brbe-vm" "${@:3}" </dev/null >/dev/null
    note "$1" "$2" "$start"
}

# report_seconds N: from the time-out of a busy guest to the launcher's end
report_seconds() {
    local start=$EPOCHREALTIME

    "$BUILD/brbe-vm" --history="$1" --timeout 5 -- sh -c \
        'while :; do ./workload syscalls; done' </dev/null &>/dev/null || true
    ratio $((${EPOCHREALTIME/./} - ${start/./} - 5000000)) 1000000
}

bench_launcher() {
    local name size
    local -A commands=(
        [true]=true
        [perf-record]="$RECORD -o /dev/null -b -c 1000003 -- ${WORKLOADS[lua]}"
        [syscalls]="$COUNT ${WORKLOADS[syscalls]}"
    )

    # Each saves its state.
    for name in --strict --history=1M --history=10M --cpus=1; do
        "$BUILD/brbe-vm" "$name" -- true </dev/null
    done
    for _ in $(seq "$ROUNDS"); do
        for name in true perf-record syscalls; do
            time_run $name stock -- sh -c "${commands[$name]}"
            time_run $name strict --strict -- sh -c "${commands[$name]}"
        done
    done
    print_table "Whole runs, over the same run without --strict"
    for size in 1M 10M; do
        echo "Seconds for a report with --history=$size: $(report_seconds $size)"
    done
}
