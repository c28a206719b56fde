# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# What tools/bench measures. Needs measure.sh.

RECORD='perf record -q -N -B --no-bpf-event --synth=no'
COUNT='perf stat -o /dev/null -e instructions,cycles --'
# The period is so long that the freeze is armed but seldom comes.
BRANCHES="$RECORD -o /dev/null -b -e cycles -c 2000000000 --"
SPE="$RECORD -o /dev/null -e arm_spe/ts_enable=1,pa_enable=1/ -c 4096 --"
CACHE_PLUGIN=./libcache.so,$(<"$TOP/tests/baremetal/memory/plugin-shape")

declare -A WORKLOADS=(
    [lua]='./lua workload.lua 20'
    [gzip]='head -c 400000 lua | gzip -6 >/dev/null'
    [sort]='./workload sort'
    [recursion]='./workload recursion'
    [syscalls]='./workload syscalls'
    [fork]='./workload fork'
    [pipe]='./workload pipe'
    [objdump]='objdump -d true >/dev/null'
    [perf]="perf record -q -N --no-bpf-event -e cpu-clock:u -o first.data \
        ./lua workload.lua 20; perf report -i first.data >/dev/null"
    [loop]='./workload loop'
)
FIVE=lua,gzip,sort,recursion,syscalls
KERNEL_HEAVY=fork,pipe,objdump,perf
MEANS=("five=$FIVE" "kernel=$KERNEL_HEAVY" "all=$FIVE,$KERNEL_HEAVY")

# The number of the last round for jobs that take seconds, which run in only a
# third of the rounds
last_of_few() {
    echo $(((ROUNDS - 1) / 3))
}

few_rounds() {
    seq 0 "$(last_of_few)"
}

workloads_of_round() {
    local name

    for name in ${FIVE//,/ } ${KERNEL_HEAVY//,/ } loop; do
        [[ $name = perf && $1 -gt $(last_of_few) ]] || echo "$name"
    done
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

bench_baremetal() {
    local workload

    for _ in $(few_rounds); do
        for workload in sort recursion loop; do
            time_baremetal $workload stock max
            time_baremetal $workload control max
            time_baremetal $workload recording max,brbe=on record
        done
    done
    print_table "Bare metal"
}

# start_column COLUMN: start that column's guest, under its perf command if any.
start_column() {
    local cpu=max,brbe=on,pmu-num-counters=20 under='' options=()

    case $1 in
    stock | control) cpu=max ;;
    icount) cpu=max options+=(--qemu-opts '-icount shift=0') ;;
    plugin) cpu=max options+=(--qemu-opts '-plugin ./liblast-branches.so') ;;
    cache-plugin) cpu=max options+=(--qemu-opts "-plugin $CACHE_PLUGIN") ;;
    model) cpu=max,memory-model=on ;;
    model-record) cpu+=,memory-model=on under=$BRANCHES ;;
    model-spe) cpu=max,memory-model=on,spe=on under=$SPE ;;
    off) cpu=max,brbe=off ;;
    history) cpu=max,branch-history=1M ;;
    counting) under=$COUNT ;;
    recording) under=$BRANCHES ;;
    dynamic) cpu+=,branch-predictor=dynamic under=$BRANCHES ;;
    spe) cpu=max,spe=on under=$SPE ;;
    stat) under='perf stat -o /dev/null --' ;;
    accesses) under='perf stat -o /dev/null -e ld_retired,st_retired --' ;;
    esac
    start_guest "$1" $cpu "${options[@]}"
    [[ $1 != *spe ]] || in_guest "$1" 'modprobe arm_spe_pmu'
    [ -z "$under" ] || go_on_under "$1" "$under"
}

# compare TITLE COLUMN...: time the workloads in each column and on stock QEMU,
# and print the table. "control" is a second stock guest, which shows the noise.
compare() {
    local title=$1 column round name job
    # Stock goes in the middle, as near in time to all the others as can be.
    local columns=("${@:2:2}" control stock "${@:4}")

    for column in "${columns[@]}"; do
        start_column "$column"
    done
    for ((round = 0; round < ROUNDS; round++)); do
        for name in $(workloads_of_round $round); do
            job=$(on_each_vcpu "${WORKLOADS[$name]}")
            for column in $(in_turn $round "${columns[@]}"); do
                time_in_guest "$name" "$column" "$column" "" "$job"
            done
        done
    done
    print_table "$title" "${MEANS[@]}"
}

bench_linux() {
    compare "Under Linux" dynamic recording stat spe accesses
}

bench_smp() {
    CPUS=2 bench_linux
}

bench_others() {
    compare "Under Linux (icount and plugin are stock QEMU too)" \
        off unused counting history icount plugin
}

bench_memory() {
    compare "The memory model (cache-plugin is stock QEMU too)" \
        model-record model model-spe cache-plugin
}

samples_taken() {
    in_guest "$1" 'perf script -i perf.data -F ip | wc -l'
}

bench_sampling() {
    local work samples instructions ours before round column
    local stock="$RECORD -o perf.data -e cycles -c 1000003 --"

    work=$(on_each_vcpu './lua workload.lua 60')
    start_guest stock max
    start_guest control max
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
    local -A models=([stock]=max [control]=max [brbe=on]="max,brbe=on")

    for round in $(few_rounds); do
        for column in $(in_turn "$round" control stock brbe=on); do
            start=$EPOCHREALTIME
            launch boot "${models[$column]}" -- true </dev/null
            note boot "$column" "$start"
        done
    done
    print_table "Booting Debian's kernel"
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
        'while :; do ./workload syscalls; done' </dev/null &>/dev/null || true
    ratio $((${EPOCHREALTIME/./} - ${start/./} - 5000000)) 1000000
}

bench_launcher() {
    local name size
    local -A commands=(
        [true]=true
        [perf-record]="$RECORD -o /dev/null -b -c 1000003 -- ./lua workload.lua 100"
        [syscalls]="$COUNT ${WORKLOADS[syscalls]}"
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
