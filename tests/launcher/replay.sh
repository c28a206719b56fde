#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --record and --replay, forwards and backwards.
# shellcheck disable=SC2016 # the guest and gdb expand what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

use_private_cache "$PWD/cache"
kept=$PWD/cache/recordings
mkdir work
cd work || exit

last_id() {
    sed -n 's/.*brbe-vm --replay=//p' <<<"$err"
}

run vm --replay
failed_with "there is nothing to replay at first" 125 'no run has been kept'

# A server that tells one client the time, and ends.
coproc server {
    exec timeout 600 python3 -u -c 'import socket, time
s = socket.create_server(("127.0.0.1", 0))
print(s.getsockname()[1])
s.accept()[0].sendall(b"served at %f\n" % time.time())'
}
read -r port <&"${server[0]}"
echo "$RANDOM in a file" >file
run vm --record --cpus 2 --net -- bash -c "cat file - </dev/tcp/10.0.2.2/$port"'
    cat; date +%N; od -N 16 -x /dev/urandom; echo new >made
    flock made sleep 0.3 & sleep 0.1; flock made echo locked; wait
    perf record -q -a -b -o /tmp/p -- sh -c "ls -R /usr/lib | wc"
    perf record -q -a -e cs_etm// -o /tmp/t -- ls -R /etc | wc
    sha1sum /tmp/p /tmp/t || exit; sync; exit 3' < <(sleep 2; echo typed)
recorded=$out id=$(last_id)
is "the run has a file, the network and stdin" \
    "$status $(grep -c 'in a file$\|^served at\|^typed$' <<<"$out")" "3 3"
is "what is kept is the user's alone" "$(stat -c %a "$kept"/* | sort -u)" 600
rm file made
run vm --replay --history
is "the replay needs none of them" "$status $out" "3 $recorded"
is "and makes no file" "$(ls -A)" ""

vm --replay="$id" --gdb >../output 2>../offer &
eventually grep -q '^gdb-multiarch ' ../offer || bail_out "no line for gdb"
cat >../script <<'END'
reverse-stepi
break __arm64_sys_flock
continue
continue
delete
break armv8pmu_handle_irq
ignore 2 40
continue
delete
define dump_state
    echo state $arg0\n
    info registers x0 x1 x2 x19 x29 x30 sp pc
    monitor info brbe
    echo end\n
end
dump_state there
stepi 20
dump_state later
reverse-stepi 20
dump_state back
continue
break __arm64_sys_flock
reverse-continue
delete
break armv8pmu_handle_irq
ignore 4 40
continue
delete
dump_state again
break armv8pmu_handle_irq
set $stops = 6
while $stops--
    ignore 5 15
    continue
    dump_state onward
end
delete
continue
echo finished\n
detach
END
run eval "$(grep '^gdb-multiarch ' ../offer) -batch -x ../script 2>&1"
# The run ends at the detach, and QEMU may be gone before gdb has acknowledged.
grep -qx finished <<<"$out" || { kill $!; diag "$(tail -n 40 <<<"$out")"; }
wait $!
is "a replay that went backwards ends as ever, and prints all once" \
    "$? $(<../output)" "3 $recorded"
state() {
    sed -n "/^state $1\$/,/^end\$/{/^state/!p}" <<<"$out"
}
# How many depends on when Linux last invalidated them, which follows the host.
like "BRBE has records there" "$(state there)" '^ +[1-9][0-9]* of 64 records'
like "and a full buffer at one of six later overflows" "$(state onward)" \
    '^ +64 of 64 records'
not_ok "steps change the state" test "$(state later)" = "$(state there)"
is "reverse-stepi brings registers and records back" "$(state back)" \
    "$(state there)"
is "and so does reverse-continue, from the end" "$(state again)" \
    "$(state there)"
is "gdb is told of the start, and twice of the end" \
    "$(grep -c 'No more reverse-execution history' <<<"$out")" 3

rm ../offer
vm --replay="$id" --gdb >/dev/null 2>../offer &
eventually grep -q '^gdb-multiarch ' ../offer || bail_out "no line for gdb"
run eval "$(grep '^gdb-multiarch ' ../offer) -batch -ex 'tbreak __arm64_sys_flock' \
    -ex continue -ex 'set \$pc = \$lr' -ex detach"
wait $!
status=$? err=$(<../offer)
failed_with "a replay that is disturbed notices" 125 'has diverged after [0-9]+'

cp "$BRBE_BUILD/qemu-system-aarch64" ../other-qemu
BRBE_QEMU=$PWD/../other-qemu run vm --replay="$id"
failed_with "another build says so" 125 'belongs to another build'
truncate -s -100 "$kept/$id.run"
run vm --replay="$id"
failed_with "and a recording that is cut short" 125 'damaged, or cut short'
run vm --replay=1
failed_with "and one that is not there" 125 'cannot open the run 1'
run vm --replay=../x
failed_with "an ID is no path" 125 'takes the ID'
run vm --replay --cpus 4
failed_with "the machine cannot be changed" 125 'cannot go with --cpus'
refuses "nor the command" 'takes the place of a command' --replay

run "$VM" --record --cpus 2 --net -- sh -c 'echo last; echo c >/proc/sysrq-trigger'
run vm --replay --history
failed_with "a crash replays, with its history" 125 'sysrq_handle_crash.*-> panic'
is "and its output" "$out" last

"$VM" --record --cpus 2 --net -- sh -c 'echo hangs; while :; do :; done' \
    >../hung 2>../errors &
eventually test -s ../hung
kill $!
wait $!
run vm --replay
failed_with "a run that was cut short replays to there" 124 'recording ends here'

BRBE_RECORD_CACHE_MIB=200 run vm --record --cpus 2 --net -- sh -c \
    'truncate -s 120M big; cksum big'
failed_with "a run that is too large is not kept" 125 'passed its limit.*200 MiB'
is "but goes on to its end" "$out" "$(cksum big)"

tap_done
