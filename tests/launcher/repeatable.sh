#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --repeatable, --seed and --runs, and the clock of an idle guest.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

use_private_cache "$PWD/cache"
mkdir work
cd work || exit
seq 30000 >../input

# A job that prints all that chance could change, on both CPUs at once
JOB='sha1sum <&0 & ls -lR /usr/share/perl5 /etc | sha1sum; wait
    sha1sum /proc/self/maps; od -N 16 -x /dev/urandom; date +%F.%N
    perf stat -x , -a -e instructions -- sh -c "ls -R /usr/lib | wc" 2>&1
    cat /proc/interrupts; grep "now at" /proc/timer_list'

# repeat SEED [OPTION...]
repeat() {
    vm --el2 vhe --cpus 2 --repeatable --seed "$@" -- bash -c "$JOB" 2>../errors
}

dribble() {
    head -c 1000 ../input
    sleep 1
    tail -c +1001 ../input
}

# shellcheck disable=SC2002 # stdin has to be a pipe
first=$(cat ../input | repeat 7)
like "the job runs" "$first" '^[1-9][0-9]{6,},,instructions'
like "and reads all of stdin" "$first" "^$(sha1sum <../input)\$"
like "on a fixed date" "$first" '^2037-01-01'
is "a saved state repeats it, however stdin arrives" "$(dribble | repeat 7)" \
    "$first"
is "and so does a boot that is watched" \
    "$(dribble | repeat 7 --history --verbose)" "$first"
other=$(dribble | repeat 8)
for line in ^0000000 instructions 'now at'; do
    not_ok "another seed changes '$line'" \
        test "$(grep "$line" <<<"$other")" = "$(grep "$line" <<<"$first")"
done

# Turns are timed by the units' clock, which must run with the units off too.
plain=(--cpu-opts 'brbe=off,pmu-exact=off')
other=$(dribble | repeat 7 "${plain[@]}")
like "the job runs without BRBE, SPE and the exact PMU" "$other" 'now at'
is "and repeats" "$(dribble | repeat 7 "${plain[@]}")" "$other"
run "$BRBE_BUILD/qemu-system-aarch64" -M virt -nodefaults -display none -S \
    -cpu cortex-a15 -accel tcg,turns=on -icount shift=0 -monitor stdio <<<quit
failed_with "a 32-bit CPU has no such clock" 1 'needs every CPU to have AArch64'

dribble | repeat 7 --gdb >../debugged &
eventually grep -q '^gdb-multiarch ' ../errors || bail_out "no line for gdb"
cat >../script <<'END'
break __arm64_sys_getdents64
ignore 1 20
continue
stepi 300
delete
watch *(long *)$sp
continue
delete
detach
END
run eval "$(grep '^gdb-multiarch ' ../errors) -batch -x ../script"
wait $!
like "gdb stops at a breakpoint" "$out" 'hit Breakpoint 1'
like "and at a watchpoint" "$out" '^New value'
is "which changes nothing either" "$(<../debugged)" "$first"

started=$SECONDS
run vm -- bash -c 'a=$EPOCHREALTIME; read -rt 3 <> <(:); b=$EPOCHREALTIME
    echo $((${b/./} - ${a/./}))'
ok "an idle guest waits in real time" test $((SECONDS - started)) -ge 3
# poll() allows itself a thousandth, and bash has to fork.
ok "and wakes when it asked to ($out us)" test "$out" -ge 3000000 -a \
    "$out" -lt 3010000

# One seed in four fails.
FLAKY='cat; n=$(od -A n -N 1 -t u1 /dev/urandom); echo $n; [ $n -ge 64 ] || exit 9'
echo "it's here" >'../some input'
run vm --runs 100 --seed=500 --cpus 2 -- sh -c "$FLAKY" <'../some input'
failed_with "--runs ends with the failure's status" 9 'run 1 of 100, with seed 500'
runs=$(grep -c '^brbe-vm: run ' <<<"$err")
failure=$(tail -n 2 <<<"$out")
is "each run reads stdin" "$(grep -c "it's here" <<<"$out")" "$runs"
is "it stops at the first failure" \
    "$(awk '/^[0-9]/ && $1 < 64' <<<"$out")" "$(tail -n 1 <<<"$out")"
command=$(sed -n 's/^brbe-vm: to repeat it: //p' <<<"$err")
like "and names its seed" "$command" " --repeatable --seed $((499 + runs)) -- "
run eval "$command"
is "that command repeats the failure" "$status $out" "9 $failure"
is "only the failure was kept" "$(find ../cache -name '*.run' | wc -l)" 1
run vm --replay
is "and replays" "$status $out" "9 $failure"
run vm --runs 2 --cpus 2 -- true
failed_with "runs that all pass say so" 0 'no run of 2 failed'

run eval 'echo x | vm --runs 2 -- cat'
failed_with "--runs refuses a pipe" 125 'cannot read a pipe again'
refuses "no run at all" '--runs takes a number' --runs 0
for option in --repeatable --runs=2 --record; do
    refuses "$option on the host's clock" 'cannot go with --host-time' \
        "$option" --host-time
done
refuses "another -icount" 'needs its own' --repeatable --qemu-opts '-icount 1'

tap_done
