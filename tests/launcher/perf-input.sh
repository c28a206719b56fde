#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# For each kind of stdin, the guest's perf reads the right data or the run fails.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# Two data files, which the name of the sampled program tells apart.
vm -- sh -ec 'cp /bin/true older; cp /bin/true piped
    record="perf record -q -N -e instructions:u -c 10007"
    $record ./older; $record -o - ./piped >piped.data' ||
    bail_out "the guest recorded nothing"
report='perf report --stdio -q -F comm'

# shows NAME PROGRAM: the last "run" succeeded, and reported PROGRAM's samples.
shows() {
    is "$1" "$status ${out//[[:space:]]/}" "0 $2"
}

# Writes once the guest's perf has asked about stdin, and splits the magic.
slow_writer() {
    eventually grep -qs 'perf is waiting' errors
    head -c 3 piped.data
    sleep 1
    tail -c +4 piped.data
}

slow_writer | vm -- sh -c "$report" >output 2>errors
status=$? out=$(<output)
shows "a slow pipe is waited for" piped
like "and the user is told why" "$(<errors)" 'perf is waiting.*-i perf.data'

run python3 -c 'import socket, subprocess, sys
ours, theirs = socket.socketpair()
ours.sendall(open("piped.data", "rb").read())
ours.close()
sys.exit(subprocess.call(sys.argv[1:], stdin=theirs))' "$VM" -- sh -c "$report"
shows "perf's data on a socket is read" piped

run vm -- perf script -F comm < <(cat piped.data)
if [ "$status" = 0 ]; then
    is "perf script shows the piped samples" "$(tr -d ' ' <<<"$out" | sort -u)" piped
else
    failed_with "a perf script that crashes on a pipe is explained" 139 "'-i -'"
fi

run vm -- sh -c "$report" <piped.data
shows "a file on stdin leaves perf.data, as on any machine" older
run vm -- sh -c "$report; cat >rest" < <(echo PERFECT)
shows "so does a pipe with other data" older
is "which the command still gets" "$(<rest)" PERFECT

rm errors
run vm -- sh -c "perf stat -o /dev/null true && timeout 3 $report" < <(slow_writer)
is "only a perf that reads data waits, and a signal ends it" "$status $out" "124 "
echo 'perf is waiting' >errors

# As CI and sshd do, hold a pipe open with no program's stdout on it.
mkfifo silent
exec {holder}<>silent
run vm -- sh -c "$report" <silent
shows "a silent pipe is not waited for" older

{ eventually test -e reported && cat piped.data >&$holder; } &
run vm -- bash -c "$report; touch reported; until read -t 0; do sleep 0.1; done" <silent
failed_with "data that comes on it too late fails the run" 125 "came on stdin after"

vm -- perf record -q -N -c 100003 ls | "$BRBE_SOURCE/tools/brbe-perf" script >output 2>&1
is "a workload's output is not taken for perf's data" "${PIPESTATUS[*]}" "0 255"

tap_done
