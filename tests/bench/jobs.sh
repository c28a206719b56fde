# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The jobs that tools/bench times under Linux, and their files. Needs
# measure.sh.

# Each job is a command for "sh -e" in the guest's /tmp, with no single quote.
# A file that a job writes has "first." in its name: see on_each_vcpu.
declare -A WORKLOADS=(
    [lua]='./lua workload.lua 60'
    [gzip]='./gzip -6 -c long-code >/dev/null'
    [sort]='./workload sort; ./workload sort'
    [recursion]='./workload recursion; ./workload recursion'
    [cc1]='./cc1 -quiet -fpreprocessed -O2 search.i -o /dev/null'
    [sqlite]='./sqlite3 -bail :memory: <orders.sql'
    [cjpeg]='./cjpeg -sample 1x1 -optimize -outfile /dev/null picture.ppm'
    [sha256]='./sha256sum waves waves waves waves waves waves >/dev/null'
    [objdump]='objdump -d true >/dev/null'
    [perf]="perf record -q -N --no-bpf-event -e cpu-clock:u -o first.data \
        ./lua workload.lua 20; perf report -i first.data >/dev/null"

    [python]='PYTHONHASHSEED=0 ./python3 -S words.py'
    [perl]='PERL_HASH_SEED=0 ./perl log.pl'
    [xz]='./xz -T1 -2 -c code >/dev/null'
    [zstd]='./zstd -q --single-thread --no-asyncio -5 -c lua >/dev/null'
    [vorbis]='./oggenc -Q -r -B 8 -C 1 -s 1 -o /dev/null sound'
    [flac]="./flac -s -8 --force-raw-format --endian=little --sign=unsigned \
        --channels=1 --bps=8 --sample-rate=44100 -c long-sound >/dev/null 2>&1"
    [blake2]='./b2sum cc1 >/dev/null'
    [tar]='mkdir first.tree; ./tar -C first.tree -xf tree.tar; rm -r first.tree'
)
for job in loop nbody sve-matrix sve-bytes syscalls fork pipe files \
    faults cow unix tcp signals kvm-hvc kvm-mmio; do
    WORKLOADS[$job]="./workload $job"
done

# Nobody profiles the "held" jobs or tunes to them, so they show whether a gain
# carries over. The job "loop", the worst case, is in no group.
declare -A JOB_GROUPS=(
    [tuned-kernel]='syscalls fork pipe objdump perf files faults unix kvm-hvc'
    [tuned-programs]='lua gzip sort recursion cc1 sqlite nbody cjpeg sve-matrix sha256'
    [held-kernel]='tar cow tcp signals kvm-mmio'
    [held-programs]='python perl xz zstd vorbis flac sve-bytes blake2'
)

# The guest's command that installs the staged files. The guest's /tmp is in
# memory, and so costs the file server no time.
# shellcheck disable=SC2034 # for the scripts that start guests
SETUP='cp -a jobs/. /tmp && cd /tmp && export LD_LIBRARY_PATH=/tmp/lib &&
    cp /usr/bin/{true,gzip,python3,perl,xz,tar,sha256sum,b2sum} .'

# stage_jobs: put the jobs' programs and inputs in the new directory "jobs".
stage_jobs() {
    local programs lua directory

    programs=$("$TOP/tools/guest-bench-programs")
    lua=$("$TOP/tools/guest-lua")
    cp -a "$programs" jobs
    cp "$lua" "$BUILD/tests/bench/workload" "$TOP"/tests/bench/inputs/* \
        "$TOP/tests/linux/guest/workload.lua" jobs
    head -c 200000 "$lua" >jobs/code
    head -c 700000 "$lua" >jobs/long-code
    awk -v count=$((1024 * 1024 * 3)) -f "$TOP/tests/bench/waves.awk" >jobs/waves
    printf 'P6 1024 1024 255\n' | cat - jobs/waves >jobs/picture.ppm
    head -c 45000 jobs/waves >jobs/sound
    head -c 400000 jobs/waves >jobs/long-sound
    for directory in tree/{1..32}; do
        mkdir -p "$directory"
        seq 20000 | split -n r/20 - "$directory/"
    done
    tar --sort=name -cf jobs/tree.tar tree
}

# jobs_in NAME...: print the jobs with those names or in those groups, each
# once, or die. A group is a key of JOB_GROUPS, either word of a key, or "all".
jobs_in() {
    local name group found list=''

    for name; do
        found=${WORKLOADS[$name]:+$name}
        for group in {tuned,held}-{kernel,programs}; do
            [[ "-all-$group-" != *"-$name-"* ]] || found+=" ${JOB_GROUPS[$group]}"
        done
        [ -n "$found" ] || die "no job or group is named '$name'"
        list+=" $found"
    done
    tr ' ' '\n' <<<"$list" | awk 'NF && !seen[$0]++'
}

# print_jobs_table TITLE: print_table, with the mean of each group of jobs.
print_jobs_table() {
    local group means=()

    for group in {tuned,held}-kernel kernel {tuned,held}-programs programs \
        tuned held all; do
        means+=("$group=$(jobs_in "$group" | paste -s -d ,)")
    done
    WORST_OF=programs print_table "$1" "${means[@]}"
}
