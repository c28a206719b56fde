# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What tools/bench measures. Needs measure.sh and jobs.sh.

RECORD='perf record -q -N -B --no-bpf-event --synth=no'
COUNT='perf stat -o /dev/null -e instructions,cycles --'

# few_rounds: print the numbers of a third of the rounds, for jobs that take
# seconds.
few_rounds() {
    seq 0 $(((ROUNDS - 1) / 3))
}

# on_each_vcpu JOB: a command that gives each vCPU a copy of the job.
on_each_vcpu() {
    if [ "$CPUS" = 1 ]; then
        echo "$1"
    else
        echo "($1) & (${1//first./second.}); wait \$!"
    fi
}

# time_baremetal WORKLOAD COLUMN CPU [WORD]: log one run. WORD goes in -append.
time_baremetal() {
    local start=$EPOCHREALTIME

    QEMU=$(qemu_for "$3") "$TOP/tests/baremetal/run-guest" \
        "$BUILD/tests/bench/baremetal.elf" el1 "$3" -append "$1 ${4:-}" >/dev/null
    note "$1" "$2" "$start"
}

# The bare-metal runtime does not start on the baseline's CPU.
bench_baremetal() {
    local workload

    for _ in $(few_rounds); do
        for workload in sort recursion loop; do
            time_baremetal $workload stock max
            time_baremetal $workload control max
            time_baremetal $workload recording max,brbe=on record
        done
    done
    print_table "Bare metal, where \"stock\" is -cpu max"
}

samples_taken() {
    in_guest "$1" 'perf script -i perf.data -F ip | wc -l'
}

bench_sampling() {
    local work samples instructions ours before round column
    local stock="$RECORD -o perf.data -e cycles -c 1000003 --"

    work=$(on_each_vcpu './lua workload.lua 60')
    start_guest stock "$STOCK_CPU"
    start_guest control "$STOCK_CPU"
    start_guest ours max,brbe=on
    instructions=$(in_guest ours \
        "perf stat -x ' ' -e instructions -- sh -c '$work' 2>&1 | cut -d ' ' -f 1")
    for column in control stock; do
        in_guest $column "$stock sh -c '$work'"
    done
    for ((round = 0; round < ROUNDS; round++)); do
        # Stock's cycles are nanoseconds: find our period for as many samples.
        samples=$(samples_taken "$(in_turn $round control stock | tail -n 1)")
        ours="$RECORD -o perf.data -b -e cycles -c $((instructions / samples)) --"
        for column in $(in_turn $round control stock ours); do
            if [ "$column" = ours ]; then
                time_in_guest lua "record -b" ours "$ours" "$work"
            else
                time_in_guest lua "$column" "$column" "$stock" "$work"
            fi
        done
    done
    print_table "Against stock's plain perf record"
    echo "Samples in the last round: stock $(samples_taken stock)," \
        "ours $(samples_taken ours)"

    before=$(resident_kib ours)
    echo "Resident memory over stock's: $(ratio "$before" "$(resident_kib stock)")"
    in_guest ours "for i in {1..10}; do $ours sh -c '$work'; done"
    echo "After ten more runs, over itself: $(ratio "$(resident_kib ours)" "$before")"
}

bench_boot() {
    local round column start
    local -A models=([stock]=$STOCK_CPU [control]=$STOCK_CPU [bare]="max,brbe=on"
        [launcher]='')

    for ((round = 0; round < ROUNDS; round++)); do
        for column in $(in_turn $round bare launcher stock control); do
            start=$EPOCHREALTIME
            launch boot "${models[$column]}" -- true </dev/null
            note boot "$column" "$start"
        done
    done
    print_table "Booting Debian's kernel"
}

bench_start() {
    local base=${BASELINE:-$BUILD/brbe-vm} round column
    local -A launcher=([stock]=$base [control]=$base [ours]=$BUILD/brbe-vm)

    # A first run saves the state that the timed runs restore.
    for column in stock ours; do
        "${launcher[$column]}" --cpus "$CPUS" -- true </dev/null
    done
    for ((round = 0; round < ROUNDS; round++)); do
        for column in $(in_turn $round control stock ours); do
            note_cpu_time true "$column" "${launcher[$column]}" --cpus "$CPUS" -- true
        done
    done
    print_table "CPU time of brbe-vm -- true, where \"stock\" is $base"
}

# time_run ROW COLUMN OPTION...: log the time of a whole run of brbe-vm.
time_run() {
    local start=$EPOCHREALTIME

    "$BUILD/brbe-vm" "${@:3}" </dev/null >/dev/null
    note "$1" "$2" "$start"
}

# report_seconds SIZE: the seconds from the time-out of a busy guest to the
# launcher's end, with --history=SIZE
report_seconds() {
    local start=$EPOCHREALTIME

    "$BUILD/brbe-vm" --history="$1" --timeout 5 -- sh -c \
        'while :; do jobs/workload syscalls; done' </dev/null &>/dev/null || true
    ratio $((${EPOCHREALTIME/./} - ${start/./} - 5000000)) 1000000
}

bench_launcher() {
    local name size
    local -A commands=(
        [true]=true
        [perf-record]="$RECORD -o /dev/null -b -c 1000003 -- jobs/lua jobs/workload.lua 100"
        [syscalls]="$COUNT jobs/workload syscalls"
    )

    # A first run with each option saves the state that the timed runs restore.
    for name in --strict --history=1M --history=10M --cpus=1; do
        "$BUILD/brbe-vm" "$name" -- true </dev/null
    done
    for _ in $(few_rounds); do
        for name in true perf-record syscalls; do
            time_run $name stock -- sh -c "${commands[$name]}"
            time_run $name control -- sh -c "${commands[$name]}"
            time_run $name strict --strict -- sh -c "${commands[$name]}"
        done
    done
    print_table "Whole runs, over the same run without --strict"
    for size in 1M 10M; do
        echo "Seconds for a report with --history=$size: $(report_seconds $size)"
    done
}

bench_kvm() {
    local name column round
    local -A options=([stock]=--cpus=1 [control]=--cpus=1 [in-kvm]=--in-kvm)
    local -A commands=(
        [true]=true
        [lua]='jobs/lua jobs/workload.lua 100'
        [syscalls]='jobs/workload syscalls'
        [list-files]='ls -lR /usr'
        [copy-file]='dd if=/dev/zero of=large bs=1M count=64 status=none; cat large >/dev/null'
    )

    # A first run with each option saves the state that the timed runs restore.
    for column in stock in-kvm; do
        "$BUILD/brbe-vm" "${options[$column]}" -- true </dev/null
    done
    for round in $(few_rounds); do
        for name in true lua syscalls list-files copy-file; do
            for column in $(in_turn "$round" stock control in-kvm); do
                time_run $name "$column" "${options[$column]}" -- sh -c "${commands[$name]}"
            done
        done
    done
    print_table "Whole runs, over the same run without --in-kvm"
}

# microseconds_after_panic SIZE OPTION...: fill SIZE of the guest's memory, panic,
# and print the time from there to the launcher's end.
microseconds_after_panic() {
    local start

    "$BUILD/brbe-vm" "${@:2}" -- sh -c "yes | head -c $1 >/large; echo >&2 now
        echo c >/proc/sysrq-trigger" </dev/null 2>&1 | {
        read -r _
        start=$EPOCHREALTIME
        cat >/dev/null
        echo $((${EPOCHREALTIME/./} - ${start/./}))
    } || true
}

bench_core() {
    local size

    "$BUILD/brbe-vm" -- true </dev/null
    for size in 1M 1400M; do
        echo "Seconds from a panic to the end, with $size of the guest's 2G filled:" \
            "$(ratio "$(microseconds_after_panic $size --dump core)" 1000000) with a core" \
            "of $(du -m core | cut -f 1) MiB," \
            "$(ratio "$(microseconds_after_panic $size)" 1000000) without"
    done
}
