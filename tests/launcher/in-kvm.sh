#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --in-kvm: the command has its usual directory, streams and status, in a guest
# of KVM. Most runs here share one saved state.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

"$BRBE_SOURCE/tools/brbe-guest" kvm-monitor >/dev/null || bail_out "no monitor"

kvm() {
    vm --in-kvm "$@"
}

run kvm --kvm-host "sh -c 'dmesg; \"\$0\"'" -- dmesg
like "the command's kernel starts at EL1" "$out" 'All CPU\(s\) started at EL1'
like "and finds KVM above it" "$out" 'KVM: hypervisor services detected'
like "the host's command sees a kernel at EL2" "$err" 'kvm .*VHE mode initialized'

run kvm --env 'WORD=a b' -- sh -c 'echo "$WORD" "$PWD" "$1"; echo bad >&2; exit 7' - 'x  y'
is "environment, directory, arguments, streams and status" "$status|$out|$err" \
    "7|a b $PWD x  y|bad"
run kvm -- no-such-command
failed_with "a missing command" 127 'cannot run .no-such-command'

head -c 3000000 /dev/urandom >data
is "stdin and stdout carry any bytes" "$(kvm -- cat <data | cksum)" "$(cksum <data)"
run kvm -- sh -c 'cp data copy && dd if=data of=direct bs=3M iflag=direct'
ok "a file goes through the share" cmp data copy
ok "and so does one large request" cmp data direct

exec {lock}>lock
flock $lock
run kvm -- sh -c 'flock -n lock true; echo $?; timeout 1 flock lock true; echo $?'
is "the host's lock holds, and a signal ends the wait" "$(xargs <<<"$out")" "1 124"
exec {lock}>&-

run kvm --kvm-host "sh -c 'echo first >note; \"\$0\"; echo guest \$?; cat note'" -- \
    sh -c 'cat note; echo second >>note; exit 3'
is "the host's command runs around the guest's, in the same directory" \
    "$status|$out|$(xargs <<<"$err")" "3|first|guest 3 first second"
run kvm --kvm-host "sh -c '\"\$0\"; exit 5'" -- true
is "its failure is the run's" "$status" 5
run kvm --kvm-host true -- true
failed_with "one that never starts the guest's fails" 125 'without running its last argument'

run kvm --kvm-host 'perf stat -a -x, -o host.csv -e instructions:Gu' -- \
    perf stat -a -x, -e instructions:u -- awk 'BEGIN { while (n < 1e6) n++ }'
in_guest=${err%%,*} by_host=$(grep -o '^[0-9]\+' host.csv)
ok "the guest counts its program ($in_guest)" test "$in_guest" -gt 10000000
ok "and the host counts that, and perf's own start ($by_host)" test "$by_host" -gt "$in_guest"

run kvm --timeout 20 --kvm-host "sh -c '\"\$0\"; echo host went on'" -- \
    sh -c 'trap "echo saved >last; exit" TERM; sleep 1000 & wait'
failed_with "a time-out" 124 'timed out'
is "lets both commands finish" "$(cat last) $(grep 'went on' <<<"$err")" "saved host went on"

run kvm --timeout 10 --kvm-host "sh -c 'kill -STOP \$KVM_PID; \"\$0\"; echo \$?'" -- true
failed_with "the host's command also outlives a guest that hangs" 124 '^137$'

run kvm --kvm-host "sh -c '\"\$0\"; echo \$? >seen'" -- sh -c 'echo c >/proc/sysrq-trigger'
failed_with "the guest's panic is named as such" 125 "the KVM guest's kernel panicked: sysrq"
is "and the host's command outlives it" "$(cat seen)" 125
run kvm --kvm-host "sh -c 'echo c >/proc/sysrq-trigger'" -- true
failed_with "the host's panic is the machine's" 125 "the guest's kernel panicked: sysrq"

refuses "no EL2" 'in-kvm cannot go with --el2 off' --in-kvm --el2 off
refuses "a monitor for another host" 'not a program for arm64' \
    --kvm-monitor "$BRBE_SOURCE/README.md"
refuses "an open quote" '^brbe-vm: --kvm-host: ' --kvm-host "'"
refuses "an option that the monitor lacks" 'KVM guest: .*-no-such: invalid option' \
    --kvm-opts -no-such

tap_done
