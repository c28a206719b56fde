#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --profile and its files, on programs whose costs are known.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# build NAME [OPTION...]: the program NAME, whose first function is spin_NAME
build() {
    aarch64-linux-gnu-gcc -O2 -g -pthread -DNAME="spin_$1" "${@:2}" -o "$1" \
        "$BRBE_SOURCE/tests/launcher/programs/profiled.c" || bail_out "cannot build $1"
}

# load FILE: have Valgrind's own reader list the file's costs.
load() {
    callgrind_annotate --threshold=100 --auto=no --show-percs=no "$1" >own.txt 2>errors.txt
    callgrind_annotate --threshold=100 --auto=no --show-percs=no --inclusive=yes \
        "$1" >inclusive.txt 2>>errors.txt
}

# cost own|inclusive FUNCTION [COLUMN]: FUNCTION is a regular expression.
cost() {
    tr -d , <"$1.txt" | grep -E ":$2( |\$)" |
        awk -v column="${3:-1}" '{ sum += $column } END { printf "%.0f", sum }'
}

# in_object NAME: the instructions of that object
in_object() {
    tr -d , <own.txt | grep -F -e "[$1]:" -e "/$1]" | awk '{ sum += $1 } END { printf "%.0f", sum }'
}

# between NAME VALUE LOW HIGH
between() {
    if (($2 >= $3 && $2 <= $4)); then pass "$1"; else fail "$1" "$2 is not from $3 to $4"; fi
}

# check_costs HOW: after a run of "main 1000 all"
check_costs() {
    is "$1: each function's own instructions are exact" \
        "$(for name in spin_main in_thread in_handler in_child in_coroutine after_jump; do
            cost own $name; echo; done | xargs)" \
        "2001 120000003 10000001 20000001 6000003 8000001"
    is "interrupts, other tasks and a signal's handler add nothing to a function" \
        "$(cost inclusive interrupted) $(cost inclusive in_thread)" "60000001 120000003"
    between "a task that waits is not charged for its threads" \
        "$(cost inclusive wait_for_threads)" 1000 5000000
    between "nor for a child that has its stack" "$(cost inclusive '_*vfork')" 1000 5000000
    between "a longjmp ends the calls that it leaves" "$(cost inclusive dive_and_jump)" 10 1000000
    between "and the catcher goes on" "$(cost inclusive catch_jump)" 8000001 9000000
    between "a coroutine is a task of its own" "$(cost inclusive switch_stacks)" 100 1000000
    between "main has all of its own task's work" "$(cost inclusive main)" 68002003 78000000
}

build main
build first -static
build other -static

refuses "a profile that cannot be written is refused at once" \
    "profile-out: cannot write" --profile-out missing/profile
refuses "--from needs a report" "--from needs --profile" --from reset
refuses "and takes two words" "reset or command, not 'boot'" --profile --from boot
refuses "a CPU of the user's own has to count" "add code-counts=profile" --profile --qemu-opts '-cpu max'
refuses "--symbols needs an arm64 ELF file" "not an ELF file for arm64" --symbols /bin/sh
refuses "and an address in hexadecimal" "not 'g'" --symbols main@g

run vm --record --repeatable --profile --profile-out 'a "profile"' -- ./main 1000 all
is "a profiled run succeeds" "$status" 0
like "the table has a function's own and inclusive instructions, and its calls" "$err" \
    '^ +[0-9.]+ +120,000,003 +120,000,003 +3 +40000001.0  in_thread \[main\]$'
load 'a "profile"'
is "callgrind_annotate reads the file" "$(<errors.txt)" ""
like "and has the same total" "$err" \
    "has $(awk '/PROGRAM TOTALS/ { print $1 }' own.txt) instructions"
check_costs "on one CPU"
for name in el0_svc pthread_create 'pthread_join@plt' fuse_simple_request'|:__fuse_simple_request' \
    __kernel_clock_gettime; do
    ok "$name is named" test "$(cost own "$name")" -gt 0
done
between "hardly any code is not" "$(in_object unknown)" 0 100
like "a call has its source line" "$(callgrind_annotate --threshold=100 --auto=yes 'a "profile"')" \
    '^ *8,000,001 .*=> .*after_jump \(1x\)'

run vm --replay --profile-out replayed
is "a replay has the same profile" "$(diff <(sed 1,4d 'a "profile"') <(sed 1,4d replayed) | head)" ""
vm --repeatable --cpu-opts x-hot-runs=0 --profile-out hot -- ./main 1000 all
load hot
check_costs "in long blocks"

vm --host-time --cpus 2 --qemu-opts '-accel tcg,tb-size=8' --profile-out flushed -- ./main 1000 all
load flushed
check_costs "on two threads, with a small cache of code"

vm --profile-out two -- sh -c './first 100; ./other 2000; ./first 30000
    cp other /tmp/copy; /tmp/copy 400000'
load two
is "two programs at one address stay apart, and a copy is found" \
    "$(cost own spin_first) $(cost own spin_other)" "60202 804002"
is "even in the code that they have in common" \
    "$(tr -d , <own.txt | grep -c ':_*strtol_l_internal .*/\(first\|other\)\]')" 2

vm --profile-out base -- ./main 5000000
run vm --profile-base base -- ./main 3000000
like "--profile-base gives the difference" "$err" \
    '^ +-[0-9.]+ +-4,000,000 +-4,000,000 +0 +-4000000.0  spin_main \[main\]$'
like "and that of the totals" "$err" '[34],[0-9]{3},[0-9]{3} fewer than the base'
sed 's/$/\r/' base >crlf
run vm --profile-base crlf -- ./main 3000000
like "also with Windows's line ends" "$err" ' -4,000,000 .*spin_main'
head -n 1000 base >short
refuses "a base that is cut short is refused" "'short' is cut short" --profile-base short
refuses "and so is any other file" "is not a file from --profile-out" --profile-base main

run vm --cpu-opts memory-model=on --profile --profile-out cycles -- ./main 1000000
load cycles
like "the memory model adds cycles" "$err" ' own cycles +incl. cycles '
between "a loop has hardly more of those than instructions" "$(cost own spin_main 2)" 2000001 2010000
ok "and the kernel has many more" test "$(cost inclusive el0_svc 2)" -gt \
    $(($(cost inclusive el0_svc) * 3 / 2))

# Each module takes the other's place. Static keys patch the kernel meanwhile.
vm --profile-out modules -- sh -ec 'for _ in 1 2 3; do
        modprobe dummy numdummies=2; rmmod dummy
        sysctl -q kernel.sched_schedstats=1
        modprobe ifb numifbs=5; rmmod ifb
        sysctl -q kernel.sched_schedstats=0
    done'
calls_in() {
    awk -v name="$1" '/^c?fn=/ { id = $1; sub(/.*=/, "", id); if ($2 == name) wanted = id }
        /^calls=/ && id == wanted { sum += substr($1, 7) } END { print sum }' modules
}
is "modules that come and go keep their names, in their init code too" \
    "$(calls_in dummy_setup) $(calls_in ifb_setup) $(calls_in ifb_init_module)" "6 15 3"
load modules
between "and patched text keeps its names" "$(in_object unknown)" 0 100

cp "$BRBE_BUILD/tests/linux/kvm-monitor" .
vm --el2 nvhe --from reset --profile-out kvm -- ./kvm-monitor brbe >/dev/null
load kvm
for name in primary_entry start_kernel __kvm_nvhe___kvm_vcpu_run; do
    ok "from the reset, $name is named" test "$(cost own "$name")" -gt 0
done
ok "a KVM guest's code is set apart" test "$(in_object 'virtual machine')" -gt 0
between "and only QEMU's boot loader is unknown" "$(in_object unknown)" 1 100

run vm --profile-out crash -- sh -c 'echo c >/proc/sysrq-trigger'
load crash
ok "a crash has its profile" test "$status" = 125 -a "$(cost inclusive sysrq_handle_crash)" -gt 1000

clang --target=armv7-linux-gnueabi -c -x assembler -o aarch32.o - <<<'.global _start
    _start: ldr r0, =1000000; 1: subs r0, r0, #1; bne 1b; mov r7, #1; svc 0'
aarch64-linux-gnu-ld -m armelf_linux_eabi -o aarch32 aarch32.o
vm --profile-out old -- ./aarch32
load old
is "AArch32 code is counted as one" "$(in_object AArch32)" 2000003

run vm --cpu-opts code-counts-limit=4M --profile-out partial -- ./main 1000 all
failed_with "past the limit, the guest goes on and the run fails" 125 'the counts are partial'
ok "but keeps what was counted" grep -q '^totals: [1-9]' partial

aarch64-linux-gnu-strip -o stripped main
vm --symbols main --profile-out named -- ./stripped 7000
load named
is "--symbols names a stripped program" "$(cost own spin_main)" 14001

aarch64-linux-gnu-objcopy --redefine-sym spin_main=_ZN5space4spinEl \
    --redefine-sym $'main=odd\n\e[2J' main renamed
run vm --profile --profile-out odd -- ./renamed 9000000
like "a C++ function has its source's name" "$err" ' space::spin\(long\) \[renamed\]$'
load odd
is "no name can break the file, or reach the terminal" \
    "$(<errors.txt)$(cost inclusive 'odd.x0a.x1b.2J' | cut -c 1-2)$(LC_ALL=C tr -d ' -~\n' <<<"$err")" 18

run vm --symbols first --timeout 8 --history -- ./first 99999999999
like "and adds names to the other reports" "$err" 'spin_first\+0x[04] \[first\]'

tap_done
