# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The main section of tools/bench: the jobs of jobs.sh, with a column for each
# configuration of QEMU. Needs sections.sh.

# The period is so long that the freeze is armed but seldom comes.
BRANCHES="$RECORD -o /dev/null -b -e cycles -c 2000000000 --"
SPE="$RECORD -o /dev/null -e arm_spe/ts_enable=1,pa_enable=1/ -c 4096 --"
TRACE="$RECORD -o /dev/null -e cs_etm// --"
CACHE_PLUGIN=./libcache.so,$(<"$TOP/tests/baremetal/memory/plugin-shape")

# choose_machine COLUMN: set the caller's cpu, options (for brbe-vm) and under
# (a perf command, or empty), or die.
choose_machine() {
    local counters=max,brbe=on,pmu-num-counters=20

    under='' options=()
    case $1 in
    stock | control) cpu=$STOCK_CPU ;;
    max) cpu=max ;;
    recording | baseline) cpu=max,brbe=on under=$BRANCHES ;;
    launcher) cpu='' under=$BRANCHES ;;
    spe) cpu=max,spe=on under=$SPE ;;
    trace) cpu=max,ete=on under=$TRACE ;;
    trace-unused) cpu=max,brbe=on,ete=on under=$BRANCHES ;;
    dynamic) cpu=max,brbe=on,branch-predictor=dynamic under=$BRANCHES ;;
    history) cpu=max,branch-history=1M ;;
    model) cpu=max,memory-model=on ;;
    model-record) cpu=max,brbe=on,memory-model=on under=$BRANCHES ;;
    model-spe) cpu=max,memory-model=on,spe=on under=$SPE ;;
    off) cpu=max,brbe=off ;;
    unused) cpu=$counters ;;
    counting) cpu=$counters under=$COUNT ;;
    stat) cpu=$counters under='perf stat -o /dev/null --' ;;
    accesses) cpu=$counters under='perf stat -o /dev/null -e ld_retired,st_retired --' ;;
    icount) cpu=max options=(--qemu-opts '-icount shift=0') ;;
    plugin) cpu=max options=(--qemu-opts '-plugin ./liblast-branches.so') ;;
    cache-plugin) cpu=max options=(--qemu-opts "-plugin $CACHE_PLUGIN") ;;
    *) die "no column is named '$1'; see choose_machine in tests/bench/linux.sh" ;;
    esac
}

# check_column COLUMN: die unless boot_column can start that column.
check_column() {
    local cpu under options

    choose_machine "$1"
    [[ $1 != baseline || -n ${BASELINE:-} ]] || die "the column baseline needs --baseline"
}

# boot_column COLUMN [OPTION...]: start to boot that column's guest, which
# then installs the jobs' files.
boot_column() {
    local cpu under options BUILD=$BUILD

    choose_machine "$1"
    [ "$1" != baseline ] || BUILD=${BASELINE%/*}
    attach_guest "$1" launch "$1" "$cpu" "${options[@]}" "${@:2}"
    send_command "$1" "$SETUP"
}

# await_column COLUMN: wait for boot_column's guest, and start its perf command.
await_column() {
    local cpu under options

    choose_machine "$1"
    await "$1" @end
    [[ $1 != *spe ]] || in_guest "$1" 'modprobe arm_spe_pmu'
    [[ $1 != trace* ]] || in_guest "$1" 'modprobe -a coresight-etm4x coresight-trbe'
    [ -z "$under" ] || go_on_under "$1" "$under"
}

# time_jobs EL2 JOB...: start each of the caller's columns with --el2=EL2, and
# log the jobs' times. The guests stay up.
time_jobs() {
    local column round name job

    for column in "${columns[@]}"; do
        boot_column "$column" --el2="$1"
    done
    for column in "${columns[@]}"; do
        await_column "$column"
    done
    for ((round = 0; round < ROUNDS; round++)); do
        for name in "${@:2}"; do
            job=$(on_each_vcpu "${WORKLOADS[$name]}")
            for column in $(in_turn $round "${columns[@]}"); do
                time_in_guest "$name" "$column" "$column" "" "$job"
            done
        done
    done
}

bench_linux() {
    local half=$((${#COMPARED[@]} / 2)) name column kvm_jobs=() other_jobs=()
    # Stock goes in the middle, as near in time to all the others as can be.
    local columns=("${COMPARED[@]:0:half}" stock "${COMPARED[@]:half}")

    for name in "${JOBS[@]}"; do
        case $name in
        kvm-*) kvm_jobs+=("$name") ;;
        *) other_jobs+=("$name") ;;
        esac
    done
    # KVM's jobs get guests of their own, since most guests run without EL2.
    if [ ${#kvm_jobs[@]} -gt 0 ]; then
        time_jobs vhe "${kvm_jobs[@]}"
        stop_guests
    fi
    if [ ${#other_jobs[@]} -gt 0 ]; then
        time_jobs off "${other_jobs[@]}"
        for column in "${columns[@]}"; do
            # The table shows thousands, so stock's cell is in MiB.
            note_microseconds "resident (MiB)" "$column" \
                $(($(resident_kib "$column") * 1000 / 1024))
        done
    fi
    print_jobs_table "Under Linux"
}
